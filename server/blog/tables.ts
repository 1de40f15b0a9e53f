export type BlogTables = object
