export type ClusterTables = object
