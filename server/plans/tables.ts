export type PlanTables = object
