import type { Cancel, Clock } from '../clock'
import type { Activity, Counts } from './activity'

/** Activity must reach the dashboard in five seconds. This leaves one for the disk and the network. */
const EDITING_INTERVAL_MS = 4000
const READING_INTERVAL_MS = 30_000

function isSameWork(a: Activity, b: Activity): boolean {
  return a.place.kind === b.place.kind && a.place.path === b.place.path && a.category === b.category
}

function sum(a: Counts | undefined, b: Counts | undefined): Counts | undefined {
  if (!a || !b) return a ?? b
  return {
    linesAdded: a.linesAdded + b.linesAdded,
    linesRemoved: a.linesRemoved + b.linesRemoved,
    charactersTyped: a.charactersTyped + b.charactersTyped,
  }
}

/**
 * Merges a run of activity in one place into a heartbeat per interval. The first and the last moment of
 * a run both come out with their own times, so throttling changes no total.
 */
export class Throttle {
  #last: Activity | undefined
  #lastEmittedMs = -Infinity
  #held: Activity | undefined
  #cancelFlush: Cancel | undefined

  constructor(
    private readonly clock: Clock,
    private readonly emit: (activity: Activity) => void,
  ) {}

  add(activity: Activity): void {
    const continues = this.#last !== undefined && isSameWork(this.#last, activity)
    // After sleep, a held activity is long overdue and must keep its own time.
    const isOverdue =
      this.#held !== undefined && Math.abs(activity.timeMs - this.#held.timeMs) > READING_INTERVAL_MS
    if (!continues || isOverdue) this.flush()
    this.#held = { ...activity, counts: sum(this.#held?.counts, activity.counts) }

    const interval = this.#held.counts ? EDITING_INTERVAL_MS : READING_INTERVAL_MS
    const sinceLast = this.clock.now() - this.#lastEmittedMs
    if (!continues || activity.isWrite || sinceLast >= interval || sinceLast < 0) {
      this.flush()
    } else {
      this.#cancelFlush?.()
      this.#cancelFlush = this.clock.after(interval - sinceLast, () => this.flush())
    }
  }

  flush(): void {
    this.#cancelFlush?.()
    if (!this.#held) return
    this.#last = { ...this.#held, timeMs: this.#distinctTime(this.#held.timeMs) }
    this.#held = undefined
    this.#lastEmittedMs = this.clock.now()
    this.emit(this.#last)
  }

  /** The server takes two heartbeats in one millisecond for repeats, or orders them as it likes. */
  #distinctTime(timeMs: number): number {
    const behindMs = (this.#last?.timeMs ?? -Infinity) - timeMs
    // A time more than a second behind means that the clock was set back, so it is kept as it is.
    return behindMs >= 0 && behindMs < 1000 ? timeMs + behindMs + 1 : timeMs
  }
}
