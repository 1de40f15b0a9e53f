export type BadgeTables = object
