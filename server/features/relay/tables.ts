export type RelayTables = object
