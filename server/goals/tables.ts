export type GoalTables = object
