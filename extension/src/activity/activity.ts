export type Category = 'coding' | 'debugging' | 'building' | 'running tests' | 'writing tests' | 'terminal'

/** Where something happened. */
export interface Place {
  kind: 'file' | 'terminal'
  /** The file, or the terminal's working folder. Empty for a terminal with no known folder. */
  path: string
  /** False for a virtual workspace, where no repository can be looked up. */
  isOnDisk: boolean
  workspaceFolder?: string
  languageId?: string
  /** Line and column count from 1. */
  position?: { lines: number; line: number; column: number }
}

export interface Counts {
  linesAdded: number
  linesRemoved: number
  charactersTyped: number
}

/** Something that a person did. */
export interface Activity {
  timeMs: number
  place: Place
  category: Category
  isWrite: boolean
  /** Present when text was edited. */
  counts?: Counts
}
