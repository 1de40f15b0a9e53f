import { IDLE_TIMEOUT_MINUTES } from '../../../../src/shared/limits'
import { dateToDay } from '../../../../src/shared/time'
import { isValidZone } from '../../../time/rule/zone'
import type { Rules } from '../../../time/timeline/timeline'
import type { ImportRecord } from '../records'
import { decode } from './decode'
import { jsonHeartbeat, type JsonSource } from './json-heartbeat'
import { type JsonFormat, JsonReader } from './json-reader'
import { isObject } from './json-value'
import type { JsonEvent } from './json-walker'
import { BadValue, unreadable } from './problems'
import { inBatches } from './reader'
import { senderFinder, textOf, type WakaTimeNames } from './senders'
import { TotalMs } from './totals'

const DEFAULT_TIMEOUT_MINUTES = 15
const DATE = /^\d{4}-\d\d-\d\d$/
/** Bounds the months of a reconciliation. */
const LAST_DATE = '2100-01-01'

const USER = '$.user'
const DAYS = '$.days['
const DAY = '$.days[]{'
const DAY_DATE = '$.days[].date'
const DAY_TOTAL = '$.days[].grand_total'
const HEARTBEATS = '$.days[].heartbeats['
const NOT_A_LIST = '$.days[].heartbeats'
const HEARTBEAT = '$.days[].heartbeats[]'

export function readWakaTimeDump(
  bytes: AsyncIterable<Buffer>,
  names?: WakaTimeNames,
): AsyncIterable<ImportRecord[]> {
  return inBatches(decode(bytes, 'utf-8'), new JsonReader([new WakaTimeDump(names)]))
}

export class WakaTimeDump implements JsonFormat {
  readonly enter = [DAYS, DAY, HEARTBEATS]
  readonly take = [USER, DAY_DATE, DAY_TOTAL, NOT_A_LIST, HEARTBEAT]
  place: string | undefined

  private rules: Partial<Rules> = { idleTimeoutMinutes: DEFAULT_TIMEOUT_MINUTES }
  private dayCount = 0
  private day: { name: string; items: number; total?: unknown } = { name: '', items: 0 }
  private hasBegun = false
  private readonly source: JsonSource

  constructor(names?: WakaTimeNames) {
    this.source = { cutsTimes: false, senderOf: senderFinder(names) }
  }

  handle(event: JsonEvent): ImportRecord | undefined {
    const { kind, path } = event
    if (kind === 'value') return this.readValue(path, event.value)
    if (kind === 'open' && path === DAY) this.day = { name: `day ${++this.dayCount}`, items: 0 }
    if (kind === 'close' && path === DAY && this.day.total !== undefined) return this.totalRecord()
    if (this.hasBegun) return undefined

    const isEmptyDump = kind === 'close' && path === DAYS && this.dayCount === 0
    if (path !== HEARTBEATS && !isEmptyDump) return undefined
    this.hasBegun = true
    this.place = 'the start of its days'
    return this.sourceRecord()
  }

  /** The export of daily totals has these in place of heartbeats. */
  private totalRecord(): ImportRecord {
    const { name, total } = this.day
    this.place = name
    const day = dateToDay(name)
    const ms = TotalMs.safeParse(isObject(total) && total.total_seconds).data
    if (ms !== undefined && day >= 0 && name < LAST_DATE) return { kind: 'totals', days: [[day, ms]] }
    const reason = ms === undefined ? 'must be a number' : 'needs a date such as 2026-01-31'
    return { kind: 'lostTotal', field: 'grand_total', reason, at: name }
  }

  private readValue(path: string, value: unknown): ImportRecord | undefined {
    if (path === HEARTBEAT) {
      this.place = `${this.day.name}, item ${++this.day.items}`
      return jsonHeartbeat(value, this.place, this.source)
    }
    if (path === DAY_DATE && typeof value === 'string' && DATE.test(value)) this.day.name = value
    if (path === DAY_TOTAL) this.day.total = value
    if (path === NOT_A_LIST && value !== null && this.hasBegun)
      return unreadable('has no list of heartbeats', this.day.name)
    if (path !== USER) return undefined
    this.rules = rulesOf(value)
    return this.hasBegun ? this.sourceRecord() : undefined
  }

  private sourceRecord(): ImportRecord {
    return { kind: 'source', source: 'wakatime', rules: this.rules }
  }
}

/** Omits a zone or timeout that Stint cannot use. A default would misstate the source's settings. */
function rulesOf(user: unknown): Partial<Rules> {
  if (!isObject(user) || user instanceof BadValue) return {}
  const timezone = textOf(user.timezone).trim()
  const timeout = user.timeout ?? DEFAULT_TIMEOUT_MINUTES
  const minutes = typeof timeout === 'number' ? timeout : Number(textOf(timeout))
  const { min, max } = IDLE_TIMEOUT_MINUTES
  return {
    ...(isValidZone(timezone) && { timezone }),
    ...(Number.isInteger(minutes) && minutes >= min && minutes <= max && { idleTimeoutMinutes: minutes }),
  }
}
