import type { ProjectBars } from '../../../src/shared/api/dashboard'
import type { Breakdown, Stats } from '../../../src/shared/api/stats'
import { isFromAlmostNothing } from '../../../src/shared/comparison'
import { createFormats } from '../../../src/shared/formats'
import { OTHER_LANGUAGE, UNKNOWN } from '../../../src/shared/missing-names'
import { colorOfName, REST_COLOR } from '../../../src/shared/project-colors'
import { sum, sumOf } from '../../../src/shared/sum'
import { dateToDay } from '../../../src/shared/time'
import type { UserRow } from '../../core/accounts/users'
import type { MailContent } from '../../core/notify/notice'
import type { Viewer } from '../../core/stats/owner-read'
import type { DayRange } from '../../core/stats/range'
import { readShown } from '../../core/stats/shown'
import { computeStats } from '../../core/stats/stats'
import { readTotalTime } from '../../core/stats/summary'
import type { BarList } from '../../platform/mail/letter'
import type { Services } from '../../services'
import { withSnapshot } from '../../time/timeline/timeline'
import { settleProjectColors } from '../projects/colors'
import { agentList, budgetList, goalList, unbilledList, type Wording } from './letter-lists'
import { REPORT_MESSAGES } from './messages'
import { periodName, type ReportPeriod } from './periods'
import { readProjectBars } from './project-bars'

/** A row's time, in parts that each have a colour. */
interface Row {
  label: string
  parts: { ms: number; color?: string }[]
}

interface Stack {
  label: string
  color: string
  durations: number[]
}

const LISTED = 5
const USUAL_WEEKS = 8
const DAY_STYLE: Intl.DateTimeFormatOptions = { weekday: 'short', month: 'short', day: 'numeric' }

/** Builds a report at send time, in the order of the dashboard. Undefined if its time has since been erased. */
export async function composeReport(
  services: Services,
  user: UserRow,
  report: ReportPeriod,
  title: string,
): Promise<MailContent | undefined> {
  const { start, end } = report
  const range = { start: dateToDay(start), end: dateToDay(end) }
  const isWeekly = report.cadence === 'weekly'
  const t = REPORT_MESSAGES.in(user.language)
  // No zone is needed, because the report shows only dates that are already local.
  const formats = createFormats(user.language, undefined)
  const wording = { t, formats, locale: user.language }

  const { stats, bars, usualMs, featureLists } = await withSnapshot(
    services.db,
    user.id,
    async ({ tx, timeline }) => {
      const viewer = { tx, timeline, nowMs: services.clock.now() }
      return {
        stats: await computeStats(tx, timeline, { start, end }, viewer.nowMs),
        bars: await readProjectBars({ tx, timeline, filters: {} }, range, 'day'),
        usualMs: isWeekly ? await readUsualWeek(viewer, range) : undefined,
        featureLists: [
          await goalList(viewer, range, wording),
          await agentList(viewer, range, wording),
          await budgetList(viewer, range, wording),
        ],
      }
    },
  )
  const { totalDuration, totalSessions } = stats.summary
  if (totalDuration === 0) return undefined

  const colors = await settleProjectColors(services, user.id)
  const stacks = toStacks(bars, new Map(colors.map(({ name, color }) => [name, color])), wording)
  const days = bars.bars.map(({ date }, index): Row => ({
    label: formats.day(date, DAY_STYLE),
    parts: stacks.map(({ color, durations }) => ({ color, ms: durations[index] ?? 0 })),
  }))
  const activeDays = days.filter(day => timeOf(day) > 0)
  const period = periodName(report, user.language)
  const sentences = [
    t('total', { time: formats.duration(totalDuration), period }),
    compare(stats, wording),
    usualMs && t('usualWeek', { time: formats.duration(usualMs) }),
  ]

  function list(heading: string, rows: Row[]): BarList {
    const longestMs = Math.max(...rows.map(timeOf))
    return {
      title: heading,
      rows: rows.map(row => ({
        label: row.label,
        value: formats.duration(timeOf(row)),
        bar: row.parts.map(({ ms, color }) => ({ share: ms / longestMs, color })),
      })),
    }
  }

  return {
    subject: t('subject', { title, period }),
    heading: title,
    paragraphs: [sentences.filter(Boolean).join(' ')],
    figures: [
      { label: t('activeDays'), value: `${activeDays.length} / ${days.length}` },
      { label: t('perActiveDay'), value: formats.duration(totalDuration / activeDays.length) },
      { label: t('sessions'), value: formats.number(totalSessions) },
    ],
    lists: [
      isWeekly ? list(t('byDay'), days) : list(t('bestDays'), longestFirst(days).slice(0, LISTED)),
      list(
        t('projects'),
        stacks.map(({ label, color, durations }) => ({ label, parts: [{ color, ms: sum(durations) }] })),
      ),
      ...featureLists,
      await unbilledList(services, user.id, wording),
      list(t('languages'), languageRows(stats.languageStats, wording)),
    ].filter(({ rows }) => rows.length > 0),
  }
}

/** The mean of the weeks before that have time, as the dashboard takes a usual day. Undefined with fewer than two. */
async function readUsualWeek({ tx, timeline, nowMs }: Viewer, week: DayRange): Promise<number | undefined> {
  const { firstDay } = await readShown(tx, timeline, nowMs)
  const totals: number[] = []
  for (let start = week.start - 7; start >= Math.max(firstDay, week.start - 7 * USUAL_WEEKS); start -= 7)
    totals.push(await readTotalTime(tx, timeline, { start, end: start + 6 }))
  const active = totals.filter(ms => ms > 0)
  return active.length > 1 ? sum(active) / active.length : undefined
}

function toStacks(
  { projects, rest }: ProjectBars,
  colors: Map<string, string>,
  { t, formats }: Wording,
): Stack[] {
  const named = projects.map(({ name, durations }) => ({
    label: name === UNKNOWN ? t('unknown') : name,
    color: colors.get(name) ?? colorOfName(name),
    durations,
  }))
  const label = rest.count === 1 ? t('oneOther') : t('others', { count: formats.number(rest.count) })
  return rest.count === 0 ? named : [...named, { label, color: REST_COLOR, durations: rest.durations }]
}

/** The remaining languages share one row, so that the list still sums to the total. */
function languageRows(breakdown: Breakdown, { t, formats }: Wording): Row[] {
  const rows = longestFirst(
    Object.entries(breakdown).map(([name, { duration }]) => ({
      label: name === OTHER_LANGUAGE ? t('otherLanguage') : name,
      parts: [{ ms: duration }],
    })),
  )
  if (rows.length <= LISTED + 1) return rows
  const rest = rows.splice(LISTED)
  const label = t('others', { count: formats.number(rest.length) })
  return [...rows, { label, parts: [{ ms: sumOf(rest, timeOf), color: REST_COLOR }] }]
}

function timeOf({ parts }: Row): number {
  return sumOf(parts, part => part.ms)
}

/** Drops empty rows and sorts. Breakdowns need sorting again, because objects put keys such as `2048` first. */
function longestFirst(rows: Row[]): Row[] {
  return rows.filter(row => timeOf(row) > 0).sort((a, b) => timeOf(b) - timeOf(a))
}

function compare({ summary, previousSummary, daily }: Stats, { t, formats }: Wording): string | undefined {
  const previousMs = previousSummary?.totalDuration ?? 0
  if (previousMs === summary.totalDuration || isFromAlmostNothing(summary.totalDuration, previousMs))
    return undefined
  const change = summary.totalDuration / previousMs - 1
  return t(change > 0 ? 'more' : 'less', { percent: formats.percent(Math.abs(change)), days: daily.length })
}
