import type { Counts } from './activity'

export interface LineSpan {
  startLine: number
  endLine: number
}

/** One replaced range of a document. */
export interface Change extends LineSpan {
  replacedLength: number
  text: string
}

/** A change to the document in the active editor, whoever made it. */
export interface Edit {
  changes: readonly Change[]
  /** The selections as they were before the change. */
  selections: readonly LineSpan[]
  isUndoOrRedo: boolean
  /** Asked a moment later: the editor marks a document as unsaved only after it reports the first change. */
  isUnsaved: () => boolean
}

/** A key can add two visible characters: a bracket and its partner, or a surrogate pair. */
const MOST_ADDED_BY_A_KEY = 2

/** People edit where their cursors are. Formatters and refactorings edit all over. */
export function isAtCursor({ changes, selections }: Edit): boolean {
  // A line either side, since joining or deleting lines reaches into the next one.
  const isNear = (change: Change): boolean =>
    selections.some(
      cursor => change.startLine >= cursor.startLine - 1 && change.endLine <= cursor.endLine + 1,
    )
  return changes.length <= selections.length && changes.every(isNear)
}

/** Indentation is free, and only growth counts, since an input method rewrites its word on every key. */
export function isKeystroke({ changes, isUndoOrRedo }: Edit): boolean {
  const fitsOneKey = ({ text, replacedLength }: Change): boolean =>
    text !== '' && !text.trim().includes('\n') && text.trim().length - replacedLength <= MOST_ADDED_BY_A_KEY
  return !isUndoOrRedo && changes.every(fitsOneKey)
}

export function countEdit(edit: Edit): Counts {
  const counts = { linesAdded: 0, linesRemoved: 0, charactersTyped: isKeystroke(edit) ? 1 : 0 }
  for (const change of edit.changes) {
    counts.linesAdded += change.text.split('\n').length - 1
    counts.linesRemoved += change.endLine - change.startLine
  }
  return counts
}
