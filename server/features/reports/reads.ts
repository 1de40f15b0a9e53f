import type { ReportQuery, TableFilters } from '../../../src/shared/api/reports'
import type { StatsQuery } from '../../../src/shared/api/stats'
import type { ReportGroup } from '../../../src/shared/report-groups'
import { assertAllowed } from '../../core/allowance/allowance'
import { ownerRead, type Viewer } from '../../core/stats/owner-read'
import { type DayRange, resolveRange, shownFrom, shownPart, toSentRange } from '../../core/stats/range'
import { readShown, type Shown, withAllowedParts } from '../../core/stats/shown'
import { computeSelectedStats } from '../../core/stats/stats'
import { ok } from '../../platform/http/api'
import type { NamedRead } from '../../platform/reads/named-read'
import { readTimeline } from '../../time/timeline/timeline'
import { toSelection } from './selection'
import { type CsvFile, toCsvFile } from './table/csv'
import { followingMerges, readFacts } from './table/facts'
import { filterFacts, usedFilters } from './table/filter'
import { type Grouped, groupFacts, pageOfTable } from './table/group'

type Span = Pick<StatsQuery, 'period' | 'start' | 'end'>

function spanOf({ period, start, end }: Span): Span {
  return { period, start, end }
}

async function readAllowed({ tx, timeline, nowMs }: Viewer, query: Span & TableFilters): Promise<Shown> {
  const shown = await readShown(tx, timeline, nowMs, spanOf(query))
  if (usedFilters(query).length > 0) assertAllowed(shown.allowance, 'advancedAnalytics')
  return shown
}

interface OwnReport {
  grouped: Grouped<ReportGroup>
  range: DayRange
  shownFrom: string | undefined
}

async function readOwnReport(viewer: Viewer, query: ReportQuery): Promise<OwnReport> {
  const { tx, timeline, nowMs } = viewer
  const { groupBy = [] } = query
  const { firstDay } = await readAllowed(viewer, query)
  const asked = await resolveRange(tx, timeline, spanOf(query), nowMs)
  const range = shownPart(asked, firstDay)
  const facts = await readFacts(viewer, range, { needs: [...groupBy, ...usedFilters(query)] })
  const kept = filterFacts(facts, await followingMerges(viewer, query), timeline.weekStart)
  return {
    grouped: groupFacts(kept, groupBy, timeline.weekStart),
    range,
    shownFrom: shownFrom(asked, firstDay),
  }
}

export const REPORT_TABLE = ownerRead('GET /reports', async (viewer, { query }) => {
  const { revision, active } = viewer.timeline
  const { grouped, range, shownFrom } = await readOwnReport(viewer, query)
  return ok({ ...pageOfTable(grouped, query), revision, range: toSentRange(range, active), shownFrom })
})

export const REPORT_CSV: NamedRead<{ userId: number; nowMs: number; query: ReportQuery }, CsvFile> = {
  name: 'report as CSV',
  async run(tx, { userId, nowMs, query }) {
    const { grouped, range } = await readOwnReport(
      { tx, timeline: await readTimeline(tx, userId), nowMs },
      query,
    )
    return toCsvFile(grouped, range)
  },
}

export const REPORT_STATS = ownerRead('GET /reports/stats', async (viewer, { query }) => {
  const shown = await readAllowed(viewer, query)
  const selection = await toSelection(viewer, query)
  const span = { ...spanOf(query), limit: query.limit, compare: query.compare }
  return ok(
    withAllowedParts(await computeSelectedStats(selection, span, viewer.nowMs, shown.firstDay), shown),
  )
})

export const REPORT_READS = [REPORT_TABLE, REPORT_CSV, REPORT_STATS]
