import { type Day, DAY_MS, HOUR_MS } from '../../../../src/shared/time'
import { isWakaTime, serverPolicy } from '../../../platform/http/server-address'
import type { Services } from '../../../services'
import { type ImportBatch, ImportError, type ImportSource, type SourceTotals } from '../records'
import { parseAddress } from './address'
import { CallFailure } from './answers'
import { Caller, REAL_TIMING, type Timing } from './caller'
import { DayReader, type DaySpan } from './days'
import { prepareDump, readDump } from './dump'
import { fetchNames } from './names'
import { findSource, type Source } from './source'
import { fetchTotals } from './totals'
import { WakapiNames } from './wakapi-names'

export interface ServerAccess {
  address: string
  key: string
}

/** Throws an ApiError at once for an address that will not be called. */
export function readImportServer(
  { config, clock }: Services,
  access: ServerAccess,
  signal: AbortSignal,
  timing: Timing = REAL_TIMING,
): ImportSource {
  const policy = serverPolicy(config)
  const address = parseAddress(access.address, policy)
  const caller = new Caller({
    key: access.key,
    policy,
    clock,
    signal,
    timing,
    isThrottled: isWakaTime(address),
  })
  return readAccount(caller, address, clock.now())
}

async function* readAccount(caller: Caller, address: URL, startMs: number): AsyncGenerator<ImportBatch> {
  try {
    const source = await findSource(caller, address)
    const name = isWakaTime(address) ? 'wakatime' : 'server'
    const isWakapi = source.wakapiUrl !== undefined
    yield { records: [{ kind: 'source', source: name, rules: source.rules, isWakapi }], progress: 0 }
    yield* readHistory(source, startMs)
  } catch (error) {
    if (!(error instanceof CallFailure)) throw error
    throw new ImportError(
      'source_unreachable',
      `Nothing could be fetched from ${address.host}: ${error.message}`,
    )
  }
}

async function* readHistory(source: Source, startMs: number): AsyncGenerator<ImportBatch> {
  const today = Math.floor(startMs / DAY_MS)
  // No zone is more than a day ahead of UTC.
  const lastDay = Math.min(source.lastDay ?? today, today + 1)
  const dump = yield* prepareDump(source)
  const names = await fetchNames(source)
  const wakapi = source.wakapiUrl === undefined ? undefined : new WakapiNames(source.caller, source.wakapiUrl)
  const days = new DayReader(source, names, items => wakapi?.note(items))
  let totals: SourceTotals | undefined

  if (dump) {
    yield* readDump(source, names, dump.url)
    // The server hands out an earlier dump until it expires, and that lacks the days since.
    if (dump.madeAtMs !== undefined && dump.madeAtMs < startMs - HOUR_MS) {
      const since = { first: Math.floor(dump.madeAtMs / DAY_MS), last: today }
      for await (const { records } of days.read(since)) yield { records, progress: 1 }
    }
  } else {
    if (source.firstDay === undefined) totals = await fetchTotals(source, lastDay)
    yield* days.read(spanOf(source, lastDay, totals))
  }

  const missingDays = days.missing.days
  totals ??= days.hasGivenUp ? { isUnavailable: true } : await fetchTotals(source, lastDay)
  yield { records: [{ kind: 'totals', ...totals, missingDays }], progress: 1 }
  if (wakapi && !days.hasGivenUp) yield { records: [{ kind: 'names', ...(await wakapi.ask()) }], progress: 1 }
  if (missingDays.length === 0) return
  throw new ImportError(
    'days_missing',
    `${days.missing.describe()}. What did arrive is stored, and importing again doubles nothing`,
  )
}

/** A source that does not tell its first day may show it in its totals. If not, it is searched for. */
function spanOf({ firstDay, createdDay, totalMs }: Source, last: Day, totals?: SourceTotals): DaySpan {
  const withTime = totals?.days?.filter(([, ms]) => ms > 0).map(([day]) => day) ?? []
  if (firstDay !== undefined || withTime.length > 0)
    return { first: Math.min(firstDay ?? last, last, ...withTime), last }
  // An account with no time is not worth a request for each day of its age.
  const hasNoTime = totalMs === 0 || totals?.days !== undefined
  return { first: hasNoTime ? last : Math.min(createdDay ?? last, last), last, isOpen: true }
}
