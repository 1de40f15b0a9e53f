import { SettingsChange } from '../../../src/shared/api/settings'
import { dayToDate } from '../../../src/shared/time'
import type { Restored } from '../../core/export-section'
import type { LiveEvent } from '../../core/live/updates'
import { ingest } from '../../features/heartbeats/ingest'
import { readImportedItem } from '../../features/heartbeats/read-item'
import { readMarker } from '../../features/heartbeats/wire-form'
import { inPages, yieldToOthers } from '../../platform/tasks/paging'
import type { Services } from '../../services'
import type { Heartbeat } from '../../time/rule/heartbeat'
import { isValidZone } from '../../time/rule/zone'
import type { Rules } from '../../time/timeline/timeline'
import { adoptNames } from './adopt-names'
import { countAdjustment, countRejection, type Outcome } from './outcome'
import type { SourceHistory } from './reconcile/source-history'
import { ImportError, type ImportRecord, type ImportSource, type SourceName } from './records'
import { ExportRestorer } from './restore-export'
import { CANCELLED } from './running-imports'

export interface ImportRun {
  services: Services
  userId: number
  /** Kept up to date as the source is stored. */
  outcome: Outcome
  history: SourceHistory
  signal: AbortSignal
  publish: (events: LiveEvent[]) => void
}

/** Half of what other long work takes, as an import goes on for minutes and a request needs several turns. */
const IMPORT_PAGE_BUDGET_MS = 10

/** An import stops once its rejected rows outnumber the usable ones by this many. */
const EXCESS_REJECTIONS_MAX = 50_000

export async function storeSource(run: ImportRun, source: ImportSource): Promise<void> {
  const { services, userId, outcome, signal, publish } = run
  const restorer = new ExportRestorer({ services, userId, keptPrivate: outcome.keptPrivate }, rules =>
    setSource(outcome, 'stint', rules),
  )
  // A batch that is broken off goes uncounted, so a cancellation waits for its end.
  const urgent = new AbortController()
  signal.addEventListener('abort', () => signal.reason !== CANCELLED && urgent.abort(signal.reason))
  try {
    for await (const { records, progress, encoding } of inPages(source)) {
      signal.throwIfAborted()
      outcome.encoding = encoding ?? outcome.encoding
      await yieldToOthers()
      const heartbeats = await readRecords(run, restorer, records)
      await yieldToOthers()
      const stored = await ingest(services, userId, heartbeats, {
        publish,
        signal: urgent.signal,
        budgetMs: IMPORT_PAGE_BUDGET_MS,
        isHistory: true,
      })
      outcome.stored += stored
      outcome.duplicates += heartbeats.length - stored
      if (progress > outcome.progress) outcome.progress = Math.min(progress, 1)
      if (outcome.rejected > outcome.stored + outcome.duplicates + EXCESS_REJECTIONS_MAX) {
        throw new ImportError(
          'file_damaged',
          'The import was stopped, because most of its rows are rejected. Mend them, and import it again',
        )
      }
    }
    restorer.assertComplete()
  } finally {
    await restorer.tidy()
  }
}

async function readRecords(
  { services, userId, outcome, history }: ImportRun,
  restorer: ExportRestorer,
  records: ImportRecord[],
): Promise<Heartbeat[]> {
  const nowMs = services.clock.now()
  const heartbeats: Heartbeat[] = []
  const keep = (result: Restored, place: string): void => {
    if (typeof result === 'string') countRejection(outcome, result, place)
    else if (result) {
      heartbeats.push(result)
      history.addHeartbeat(result)
    }
  }
  for (const record of records) {
    switch (record.kind) {
      case 'source':
        setSource(outcome, record.source, record.rules)
        history.isWakapi ||= record.isWakapi ?? false
        break
      case 'heartbeat': {
        const { adjustments = [] } = record
        const result = readImportedItem(record, nowMs, adjustments)
        keep(result, record.place)
        if (typeof result === 'string') history.addRejected(record.item, nowMs)
        else for (const adjustment of adjustments) countAdjustment(outcome, adjustment, record.place)
        break
      }
      case 'totals':
        history.addTotals(record)
        break
      case 'lostTotal':
        countAdjustment(outcome, { ...record, outcome: 'dropped' }, record.at)
        break
      case 'names':
        outcome.adopted = await adoptNames(services, userId, record)
        break
      case 'searched':
        outcome.searchedFrom = dayToDate(record.firstDay)
        break
      case 'marker':
        keep(readMarker(record.marker, nowMs), record.place)
        break
      case 'stint':
        keep(await restorer.read(record.value), record.place)
        break
      case 'unreadable':
        keep(record.reason, record.place)
    }
  }
  return heartbeats
}

/** Offers only the rules that the settings would take. */
function setSource(outcome: Outcome, source: SourceName, rules: Partial<Rules>): void {
  outcome.source = source
  const timezone = SettingsChange.shape.timezone.safeParse(rules.timezone).data
  const timeout = SettingsChange.shape.idleTimeoutMinutes.safeParse(rules.idleTimeoutMinutes).data
  if (timezone !== undefined && isValidZone(timezone)) outcome.sourceRules.timezone = timezone
  if (rules.dayStartsAtHour !== undefined) outcome.sourceRules.dayStartsAtHour = rules.dayStartsAtHour
  if (timeout !== undefined) outcome.sourceRules.idleTimeoutMinutes = timeout
  if (rules.countAiActivity !== undefined) outcome.sourceRules.countAiActivity = rules.countAiActivity
  if (rules.agentTime !== undefined) outcome.sourceRules.agentTime = rules.agentTime
}
