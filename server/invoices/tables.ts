export type InvoiceTables = object
