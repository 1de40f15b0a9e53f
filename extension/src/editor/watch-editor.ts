import * as vscode from 'vscode'
import type { Place } from '../activity/activity'
import { categoryOfTask } from '../activity/categories'
import type { LineSpan } from '../activity/edits'
import type { PersonFilter } from '../activity/person-filter'
import { activePlace, notebookOf, placeOfEditor, placeOfNotebook, placeOfTerminal } from './places'

/** Arrived in VS Code 1.93. The event also holds the command line, which is deliberately not declared. */
interface ShellIntegration {
  onDidStartTerminalShellExecution?: vscode.Event<{ execution: { cwd: vscode.Uri | undefined } }>
}

const { window, workspace, debug, tasks } = vscode

/** Hands the editor's events to the filter, which decides what they mean. */
export function watchEditor(filter: PersonFilter): vscode.Disposable {
  filter.windowChanged(window.state)
  return vscode.Disposable.from(
    window.onDidChangeWindowState(state => filter.windowChanged(state)),
    ...watchText(filter),
    ...watchSaves(filter),
    ...watchDebugger(filter),
    ...watchTasks(filter),
    ...watchTerminals(filter),
  )
}

function at(place: Place | undefined, tell: (place: Place) => void): void {
  if (place) tell(place)
}

function spanOf({ start, end }: vscode.Range): LineSpan {
  return { startLine: start.line, endLine: end.line }
}

function watchText(filter: PersonFilter): vscode.Disposable[] {
  const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind
  return [
    workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
      const editor = window.activeTextEditor
      if (editor?.document !== document) return
      at(placeOfEditor(editor), place =>
        filter.edited(place, {
          changes: contentChanges.map(({ range, rangeLength, text }) => ({
            ...spanOf(range),
            replacedLength: rangeLength,
            text,
          })),
          selections: editor.selections.map(spanOf),
          isUndoOrRedo: reason !== undefined,
          isUnsaved: () => (notebookOf(document) ?? document).isDirty,
        }),
      )
    }),
    window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
      if (kind === Keyboard || kind === Mouse)
        at(placeOfEditor(textEditor), place => filter.cursorMovedByHand(place))
      else if (textEditor === window.activeTextEditor)
        at(placeOfEditor(textEditor), place => filter.viewMoved(place))
    }),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      if (textEditor === window.activeTextEditor)
        at(placeOfEditor(textEditor), place => filter.viewMoved(place))
    }),
    window.onDidChangeActiveTextEditor(editor =>
      at(editor && placeOfEditor(editor), place => filter.visited(place)),
    ),
    window.onDidChangeNotebookEditorSelection(({ notebookEditor }) => {
      if (notebookEditor === window.activeNotebookEditor)
        at(placeOfNotebook(notebookEditor), place => filter.viewMoved(place))
    }),
  ]
}

/** Only the active document: "Save All" and refactorings also write files that nobody is looking at. */
function watchSaves(filter: PersonFilter): vscode.Disposable[] {
  const saving = (reason: vscode.TextDocumentSaveReason): void =>
    at(activePlace(), place => filter.saving(place, reason === vscode.TextDocumentSaveReason.Manual))
  return [
    workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (document === window.activeTextEditor?.document) saving(reason)
    }),
    workspace.onWillSaveNotebookDocument(({ notebook, reason }) => {
      if (notebook === window.activeNotebookEditor?.notebook) saving(reason)
    }),
  ]
}

/** Counts sessions itself: `debug.activeDebugSession` can still name one that has ended. */
function watchDebugger(filter: PersonFilter): vscode.Disposable[] {
  const running = new Set<string>()
  const visit = (): void => at(activePlace(), place => filter.visited(place))
  return [
    debug.onDidStartDebugSession(({ id }) => {
      running.add(id)
      filter.isDebugging = true
      visit()
    }),
    debug.onDidTerminateDebugSession(({ id }) => {
      running.delete(id)
      filter.isDebugging = running.size > 0
    }),
    debug.onDidChangeActiveStackItem(visit),
  ]
}

function watchTasks(filter: PersonFilter): vscode.Disposable[] {
  const running = new Set<vscode.TaskExecution>()
  return [
    tasks.onDidStartTask(({ execution }) => {
      const { isBackground, name, group, scope } = execution.task
      if (isBackground) return
      running.add(execution)
      const folder = typeof scope === 'object' ? scope.uri : undefined
      filter.taskStarted(placeOfTerminal(folder), categoryOfTask(name, group?.id))
    }),
    tasks.onDidEndTask(({ execution }) => {
      running.delete(execution)
      if (running.size === 0) filter.tasksEnded()
    }),
  ]
}

function watchTerminals(filter: PersonFilter): vscode.Disposable[] {
  const commandStarted = (window as ShellIntegration).onDidStartTerminalShellExecution?.(({ execution }) =>
    filter.visited(placeOfTerminal(execution.cwd)),
  )
  // The one sign of use that a shell without integration gives: its first key.
  const used = new WeakSet<vscode.Terminal>()
  const firstKey = window.onDidChangeTerminalState(terminal => {
    if (!terminal.state.isInteractedWith || used.has(terminal)) return
    used.add(terminal)
    const cwd = 'cwd' in terminal.creationOptions ? terminal.creationOptions.cwd : undefined
    filter.visited(placeOfTerminal(typeof cwd === 'string' ? vscode.Uri.file(cwd) : cwd))
  })
  return commandStarted ? [commandStarted, firstKey] : [firstKey]
}
