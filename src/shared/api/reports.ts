import { z } from 'zod'
import { isOneOf } from '../choices'
import { NAME_MAX } from '../limits'
import {
  REPORT_CSV_ROWS_MAX,
  REPORT_FILTER_VALUES_MAX,
  REPORT_GROUPS,
  REPORT_GROUPS_MAX,
  REPORT_PAGE_MAX,
  REPORT_PAGE_ROWS_MAX,
  type TableFilter,
  type TableGroup,
} from '../report-groups'
import { AgentFigures } from './agents'
import { type EndpointTable, Milliseconds, successWith, text } from './envelope'
import { Revision } from './live'
import { LimitedStatsQuery, LocalDate, ShownFrom, Stats, StatsQuery } from './stats'

/** A query parameter that can be repeated. */
function repeated(value: z.ZodType<string>): z.ZodOptional<z.ZodType<string[]>> {
  return z.preprocess(sent => [sent].flat(), z.array(value).max(REPORT_FILTER_VALUES_MAX)).optional()
}

/** The `groupBy` parameter, which takes a list with commas, or is repeated. */
export function groupsOf<Group extends TableGroup>(
  choices: readonly Group[],
): z.ZodOptional<z.ZodType<Group[]>> {
  function split(sent: unknown, context: z.core.$RefinementCtx): string[] {
    const names = [sent].flat().flatMap(list => String(list).split(','))
    const groups = names.map(name => name.trim()).filter(name => name !== '')
    if (!groups.every(name => isOneOf(choices, name))) context.addIssue(`takes only ${choices.join(', ')}`)
    else if (new Set(groups).size < groups.length) context.addIssue('must not name a group twice')
    return groups
  }
  return z
    .preprocess(
      split,
      z.array(z.enum(choices)).max(REPORT_GROUPS_MAX, `takes at most ${REPORT_GROUPS_MAX} groups`),
    )
    .optional()
    .describe(`Up to ${REPORT_GROUPS_MAX}, with commas or repeated. Without any, all time is one row.`)
}

export const FilterNames = repeated(text(NAME_MAX).trim())

const NameFilters = z.object({
  customer: FilterNames.describe('Its name.'),
  project: FilterNames,
  ticket: FilterNames,
  branch: FilterNames,
  language: FilterNames,
  editor: FilterNames,
  machine: FilterNames,
  category: FilterNames,
  label: FilterNames.describe('Keeps the projects that have any of these labels.'),
})
export type NameFilters = z.infer<typeof NameFilters>

const Span = StatsQuery.pick({ period: true, start: true, end: true })

export const ReportQuery = Span.extend({
  groupBy: groupsOf(REPORT_GROUPS),
  ...NameFilters.shape,
  day: repeated(LocalDate),
  week: repeated(LocalDate).describe('Any date in the week.'),
  month: repeated(z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'must be a month such as 2026-01')),
  page: z.coerce.number().int().min(1).max(REPORT_PAGE_MAX).optional().describe('Counts from 1.'),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(REPORT_PAGE_ROWS_MAX)
    .optional()
    .describe(`The rows of a page. ${REPORT_PAGE_ROWS_MAX} unless given.`),
  format: z
    .enum(['json', 'csv'])
    .optional()
    .describe(`\`csv\` answers with a file of all rows, and refuses more than ${REPORT_CSV_ROWS_MAX}.`),
})
export type ReportQuery = z.infer<typeof ReportQuery>

export const ReportStatsQuery = Span.extend({
  ...NameFilters.shape,
  ...LimitedStatsQuery.pick({ limit: true, compare: true }).shape,
})
export type ReportStatsQuery = z.infer<typeof ReportStatsQuery>

const AgentColumns = AgentFigures.pick({
  costMicros: true,
  subscriptionCostMicros: true,
  unpricedTokens: true,
}).extend({ agentDuration: Milliseconds.describe("Agents' time, which is no part of `duration`.") })

export const ReportFigures = z.object({ duration: Milliseconds, ...AgentColumns.shape })
export type ReportFigures = z.infer<typeof ReportFigures>

export const GroupValue = z.string().nullable().optional()

export const ReportRow = z.object({
  day: GroupValue,
  week: GroupValue.describe('The date of its first day, which may lie before the range.'),
  month: GroupValue.describe('Such as `2026-01`.'),
  customer: GroupValue,
  project: GroupValue,
  ticket: GroupValue,
  branch: GroupValue,
  language: GroupValue,
  editor: GroupValue,
  machine: GroupValue,
  category: GroupValue,
  ticketUrl: GroupValue.describe('With `ticket`. Null if its projects give it no link, or different ones.'),
  ...ReportFigures.shape,
})

export const Report = z.object({
  revision: Revision,
  range: Stats.shape.range,
  shownFrom: ShownFrom,
  groupBy: z.array(z.enum(REPORT_GROUPS)),
  rows: z
    .array(ReportRow)
    .describe('Each has the groups that were asked for. Dates ascend, names go by time, and null is last.'),
  subtotals: z
    .array(ReportRow)
    .describe("For this page's rows: the sums by the first group, and by the first two of three."),
  total: Milliseconds.describe('The `duration` of the rows of all pages.'),
  agentTotals: AgentColumns.describe('Of the rows of all pages.'),
  rowCount: z.int().describe('On all pages.'),
  page: z.int(),
  limit: z.int(),
})
export type Report = z.infer<typeof Report>

/** What a user's report and a team's have in common. */
export type TableFilters = Partial<Record<TableFilter, string[]>>
export type TableRow = z.infer<typeof ReportRow> & { member?: string | null }
export interface Table<Group extends TableGroup = TableGroup> extends Pick<
  Report,
  'total' | 'agentTotals' | 'rowCount' | 'page' | 'limit'
> {
  groupBy: Group[]
  rows: TableRow[]
  subtotals: TableRow[]
}

const FILTER_RULES = `Repeat a filter for up to ${REPORT_FILTER_VALUES_MAX} values. An empty value, as in \`ticket=\`, keeps the time that has none.`

export const REPORT_ENDPOINTS = {
  'GET /reports': {
    summary: 'Group your time into one table',
    description: `The rows sum to \`total\`. ${FILTER_RULES} Filters, and a range other than a calendar week or month, need a plan that has them.`,
    querystring: ReportQuery,
    response: { 200: successWith(Report) },
  },
  'GET /reports/stats': {
    summary: "Read the stats call's figures under a report's filters",
    description: FILTER_RULES,
    querystring: ReportStatsQuery,
    response: { 200: successWith(Stats) },
  },
} satisfies EndpointTable
