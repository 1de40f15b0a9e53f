import type { Cancel, Clock } from '../clock'
import type { Activity, Category, Counts, Place } from './activity'
import { categoryOfFile, type TaskCategory } from './categories'
import { countEdit, isAtCursor, isKeystroke, type Edit } from './edits'

export interface WindowState {
  focused: boolean
  /** The editor saw a key or a click within about the last minute. */
  active: boolean
}

/** The events that explain an edit (a cursor move, a save) follow it within a few milliseconds. */
const SETTLE_MS = 100
/** An edit moves the cursor and the view. Those moves are its echo, not a person reading. */
const ECHO_MS = 1000
/** Longer than the editor stays `active` after the last key. */
const ACTIVE_LINGER_MS = 120_000
const TERMINAL_CHECK_MS = ACTIVE_LINGER_MS + 30_000

/** Turns editor events, which programs cause too, into the activity of a person. */
export class PersonFilter {
  isDebugging = false
  #window: WindowState = { focused: false, active: false }
  #attendedSinceMs = -Infinity
  #task: TaskCategory | undefined
  #unsettled: { place: Place; edit: Edit; cancel: Cancel } | undefined
  #lastEditMs = -Infinity
  #cancelTerminalWatch: Cancel | undefined

  constructor(
    private readonly clock: Clock,
    private readonly report: (activity: Activity) => void,
  ) {}

  windowChanged(state: WindowState): void {
    this.#settle()
    if (!this.#isAttended()) this.#attendedSinceMs = this.clock.now()
    this.#window = { focused: state.focused, active: state.active }
  }

  edited(place: Place, edit: Edit): void {
    // The editor reports a change of the unsaved mark as an edit with no changes.
    if (edit.changes.length === 0) return
    this.#settle()
    this.#lastEditMs = this.clock.now()
    if (!this.#window.focused) return
    this.#unsettled = { place, edit, cancel: this.clock.after(SETTLE_MS, () => this.#settle()) }
  }

  /** The editor itself attributes the move to a key or the mouse, so this needs no further proof. */
  cursorMovedByHand(place: Place): void {
    if (!this.#window.focused) return
    const edit = this.#unsettled?.edit
    if (edit && isKeystroke(edit)) {
      this.#takeUnsettled()
      this.#reportEdit(place, edit)
    } else {
      this.#settle()
      this.#report(place)
    }
  }

  /** A scroll, or a cursor moved by a command. */
  viewMoved(place: Place): void {
    if (this.clock.now() - this.#lastEditMs >= ECHO_MS) this.visited(place)
  }

  /** Something that either a person or a program can do: open a file, step the debugger, run a command. */
  visited(place: Place): void {
    this.#settle()
    if (this.#isAttended()) this.#report(place)
  }

  saving(place: Place, isManual: boolean): void {
    // An edit just before a save is a formatter's.
    this.#takeUnsettled()
    if (isManual && this.#isAttended()) this.#report(place, { isWrite: true })
  }

  taskStarted(place: Place, category: TaskCategory): void {
    this.#settle()
    if (!this.#isAttended()) return
    this.#task = category
    this.#report(place)
  }

  tasksEnded(): void {
    this.#task = undefined
  }

  dispose(): void {
    this.#settle()
    this.#cancelTerminalWatch?.()
  }

  #isAttended(): boolean {
    return this.#window.focused && this.#window.active
  }

  #takeUnsettled(): { place: Place; edit: Edit } | undefined {
    const unsettled = this.#unsettled
    unsettled?.cancel()
    this.#unsettled = undefined
    return unsettled
  }

  /** Judges an edit that no key vouched for: a paste, a deletion, Enter, or a program's work. */
  #settle(): void {
    const unsettled = this.#takeUnsettled()
    if (!unsettled || !this.#isAttended()) return
    const { place, edit } = unsettled
    // A file reloaded from disk looks like a paste, except that it leaves nothing to save.
    if (edit.isUndoOrRedo || (edit.isUnsaved() && isAtCursor(edit))) this.#reportEdit(place, edit)
  }

  #reportEdit(place: Place, edit: Edit): void {
    // Whoever types is no longer waiting for the task, which may be a server that runs all day.
    this.#task = undefined
    this.#report(place, { counts: countEdit(edit) })
  }

  #report(place: Place, details: { isWrite?: boolean; counts?: Counts; timeMs?: number } = {}): void {
    this.report({
      timeMs: this.clock.now(),
      place,
      category: this.#categoryOf(place),
      isWrite: false,
      ...details,
    })
    this.#cancelTerminalWatch?.()
    if (place.kind === 'terminal') this.#watchTerminal(place)
  }

  /**
   * Keys pressed in a terminal raise no event. A window that is still active proves a key at some point
   * within the linger, so the activity is dated at its start and can never fall after the last key.
   */
  #watchTerminal(place: Place): void {
    this.#cancelTerminalWatch = this.clock.after(TERMINAL_CHECK_MS, () => {
      const timeMs = Math.max(this.clock.now() - ACTIVE_LINGER_MS, this.#attendedSinceMs)
      if (this.#isAttended()) this.#report(place, { timeMs })
      else this.#watchTerminal(place)
    })
  }

  #categoryOf(place: Place): Category {
    if (this.#task) return this.#task
    if (place.kind === 'terminal') return 'terminal'
    return this.isDebugging ? 'debugging' : categoryOfFile(place)
  }
}
