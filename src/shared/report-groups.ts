import { FILTERS } from './choices'
import { OTHER_LANGUAGE, UNKNOWN } from './missing-names'

export const DATE_GROUPS = ['day', 'week', 'month'] as const
export type DateGroup = (typeof DATE_GROUPS)[number]

export const NAME_GROUPS = [
  'customer',
  'project',
  'ticket',
  'branch',
  'language',
  'editor',
  'machine',
  'category',
] as const
export type NameGroup = (typeof NAME_GROUPS)[number]

/** What a user's own report can be grouped by. */
export const REPORT_GROUPS = [...DATE_GROUPS, ...NAME_GROUPS] as const
export type ReportGroup = (typeof REPORT_GROUPS)[number]

/** A team's report can also be grouped by member. */
const TABLE_GROUPS = [...REPORT_GROUPS, 'member'] as const
export type TableGroup = (typeof TABLE_GROUPS)[number]

/** `label` is no group, because a project can have several labels, and its time would count under each. */
export const NAME_FILTERS = [...NAME_GROUPS, 'label'] as const
export type NameFilter = (typeof NAME_FILTERS)[number]

export const TABLE_FILTERS = [...TABLE_GROUPS, 'label'] as const
export type TableFilter = (typeof TABLE_FILTERS)[number]

/** Other filters match whatever a name's case, as on the stats call. */
export const EXACT_FILTERS = ['branch', 'editor', 'machine'] as const

export const REPORT_GROUPS_MAX = 3
export const REPORT_FILTER_VALUES_MAX = 50
export const REPORT_PAGE_ROWS_MAX = 10_000
export const REPORT_PAGE_MAX = 100_000
export const REPORT_CSV_ROWS_MAX = 100_000

/** What the stats call names the time that a report lists under null. Empty where it has no such breakdown. */
export function nameOfNone(filter: TableFilter): string {
  if (filter === 'language') return OTHER_LANGUAGE
  return filter !== 'category' && FILTERS.some(name => name === filter) ? UNKNOWN : ''
}
