export type TeamTables = object
