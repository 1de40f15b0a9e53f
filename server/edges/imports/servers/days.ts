import { z } from 'zod'
import { type Day, dayToDate } from '../../../../src/shared/time'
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
  /** The server is down, or has refused the key. */
  hasGivenUp = false

  readonly #senderOf: (item: Record<string, unknown>) => Sender
  #failuresInARow = 0

  constructor(
    private readonly source: Source,
    names: WakaTimeNames,
    private readonly onDay?: (items: unknown[]) => void,
  ) {
    this.#senderOf = senderFinder(names)
  }

  async *read(span: DaySpan): AsyncGenerator<ImportBatch> {
    // Wakapi answers a date with its neighbour in some zones, so there is a day's margin at each end.
    const [from, to] = [span.first - 1, span.last + 1]
    for (let day = from; day <= to; day++) {
      const cause = yield* this.#readDay(
        day,
        span,
        (day - from + 1) / (to - from + 1 + (span.isOpen ? QUIET_DAYS : 0)),
      )
      if (this.hasGivenUp) return this.missing.add(String(cause), day + 1, span.last)
    }
    if (!span.isOpen) return

    let day = from
    for (let earliestFound = from; day > Math.max(earliestFound - QUIET_DAYS, EARLIEST);) {
      if ((yield* this.#readDay(--day, span, 0)) === true) earliestFound = day
      if (this.hasGivenUp) break
    }
    yield { records: [{ kind: 'searched', firstDay: day }], progress: 1 }
  }

  /** Returns whether the day has heartbeats, or why it could not be fetched. */
  async *#readDay(day: Day, span: DaySpan, progress: number): AsyncGenerator<ImportBatch, boolean | string> {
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
      this.hasGivenUp = endsImport || this.#failuresInARow === FAILURES_IN_A_ROW_MAX
      yield { records: [], progress }
      return error.message
    }
    this.#failuresInARow = 0
    const records = this.#recordsOf(items, date)
    this.onDay?.(items)
    do yield { records: records.splice(0, BATCH_MAX), progress }
    while (records.length > 0)
    return items.length > 0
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
