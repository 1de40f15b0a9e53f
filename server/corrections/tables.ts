export type CorrectionTables = object
