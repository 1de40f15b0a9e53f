import { z } from 'zod'
import { type Day, DAY_MS, dayToDate, SECOND_MS } from '../../../../src/shared/time'
import { WireMarker } from '../../../features/heartbeats/wire-form'
import type { Sender } from '../../../time/senders/sender'
import { jsonHeartbeat, type JsonSource } from '../files/json-heartbeat'
import { isObject } from '../files/json-value'
import { senderFinder, type WakaTimeNames } from '../files/senders'
import { toSeconds } from '../files/values'
import type { ImportBatch, ImportRecord } from '../records'
import { CallFailure } from './answers'
import { MissingDays } from './missing-days'
import { EARLIEST, type Source } from './source'

const BATCH_MAX = 1000
/** After so many bad days in a row, the server counts as down. */
const FAILURES_IN_A_ROW_MAX = 5
/** A search for the start of a history ends after so many days with no heartbeat. */
const QUIET_DAYS = 31
/** It goes on for this long while it has found nothing, if the server says that there is time. */
const FIRST_FIND_DAYS = 366

const Heartbeats = z.object({ data: z.array(z.unknown()).nullable() })

/** Only another Stint sends this field. */
const Precision = z.object({ is_whole_second: z.boolean() })

export interface DaySpan {
  first: Day
  last: Day
  /** The history may begin before `first`. */
  isOpen?: boolean
}

/** Fetches a source's heartbeats day by day. It goes on past a bad day, and notes it. */
export class DayReader {
  readonly missing = new MissingDays()

  readonly #senderOf: (item: Record<string, unknown>) => Sender
  #failuresInARow = 0
  #stopCause: string | undefined
  #earliestFound = Infinity

  constructor(
    private readonly source: Source,
    names: WakaTimeNames,
    private readonly onDay?: (items: unknown[]) => void,
  ) {
    this.#senderOf = senderFinder(names)
  }

  /** The server is down, or has refused the key. */
  get hasGivenUp(): boolean {
    return this.#stopCause !== undefined
  }

  async *read(span: DaySpan): AsyncGenerator<ImportBatch> {
    // Wakapi answers a date with its neighbour in some zones, so there is a day's margin at each end.
    const [from, to] = [span.first - 1, span.last + 1]
    const dayCount = to - from + 1 + (span.isOpen ? QUIET_DAYS : 0)
    for (let day = from; day <= to; day++) {
      yield* this.#readDay(day, span, (day - from + 1) / dayCount)
      if (this.#stopCause !== undefined) {
        this.missing.add(this.#stopCause, day + 1, span.last)
        return
      }
    }
    if (!span.isOpen) return

    let day = from
    while (day > this.#searchLimit(from) && !this.hasGivenUp) yield* this.#readDay(--day, span, 0)
    yield { records: [{ kind: 'searched', firstDay: day }], progress: 1 }
  }

  #searchLimit(from: Day): Day {
    const isStillHidden = this.#earliestFound === Infinity && Boolean(this.source.totalMs)
    const quietDays = isStillHidden ? FIRST_FIND_DAYS : QUIET_DAYS
    return Math.max(Math.min(this.#earliestFound, from) - quietDays, EARLIEST)
  }

  async *#readDay(day: Day, span: DaySpan, progress: number): AsyncGenerator<ImportBatch> {
    const { caller, userUrl } = this.source
    const date = dayToDate(day)
    let items: unknown[]
    try {
      const url = `${userUrl}/heartbeats?date=${date}&markers=true`
      items = (await caller.json(url, Heartbeats, { retriesBadFormat: true })).data ?? []
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error
      const { status = 0, endsImport = false } = error.facts
      const isMargin = day < span.first || day > span.last
      if (!isMargin || ![400, 402, 404].includes(status)) this.missing.add(error.message, day)
      // Days outside a plan come in long runs, with good ones after them.
      this.#failuresInARow = status === 402 ? 0 : this.#failuresInARow + 1
      if (endsImport || this.#failuresInARow === FAILURES_IN_A_ROW_MAX) this.#stopCause = error.message
      yield { records: [], progress }
      return
    }
    this.#failuresInARow = 0
    const records = this.#recordsOf(items, date)
    this.onDay?.(items)
    if (items.some(item => isNear(item, day))) this.#earliestFound = Math.min(this.#earliestFound, day)
    do yield { records: records.splice(0, BATCH_MAX), progress }
    while (records.length > 0)
  }

  #recordsOf(items: unknown[], date: string): ImportRecord[] {
    const source: JsonSource = {
      // Judged by the day, as a precise clock also lands on a whole second now and then.
      cutsTimes: items.every(item => !isObject(item) || !(toSeconds(Number(item.time)) % 1)),
      senderOf: this.#senderOf,
    }
    return items.map((item, index) => {
      const place = `${date}, item ${index + 1}`
      const stated = Precision.safeParse(item).data
      if (!stated || !isObject(item)) return jsonHeartbeat(item, place, source)
      const marker = WireMarker.safeParse(item).data
      if (marker) return { kind: 'marker', marker, place }
      return {
        kind: 'heartbeat',
        item,
        sender: this.#senderOf(item),
        isWholeSecond: stated.is_whole_second,
        place,
      }
    })
  }
}

/** A server that ignores the date must not keep a search going. */
function isNear(item: unknown, day: Day): boolean {
  return isObject(item) && Math.abs((toSeconds(Number(item.time)) * SECOND_MS) / DAY_MS - day) < 2
}
