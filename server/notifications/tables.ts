export type NotificationTables = object
