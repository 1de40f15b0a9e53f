export type ProfileTables = object
