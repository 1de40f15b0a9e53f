export type AliasTables = object
