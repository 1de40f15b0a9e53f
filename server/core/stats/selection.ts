import { type RawBuilder, sql } from 'kysely'
import { type FilterName, FILTERS } from '../../../src/shared/choices'
import { isPostgres } from '../../platform/db/database'
import { anyUser } from '../../platform/db/index-hints'
import type { Db } from '../../platform/db/schema'
import { UNKNOWN } from '../../time/rule/names'
import { namingOf } from '../../time/rule/naming'
import { projectIdOf } from '../../time/timeline/projects'
import type { Timeline } from '../../time/timeline/timeline'
import type { DayRange } from './range'

/** Time matches a filter that has several values if it matches any one of them. */
export type Filters = Partial<Record<FilterName, string | string[]>>

/** The columns in which contexts and agent totals differ. The project is the one after merges. */
export type WorkColumns = Record<'project' | 'branch' | 'correction', RawBuilder<unknown>>

/** The part of one user's measured time that a report is about. */
export interface Selection {
  tx: Db
  timeline: Timeline
  filters: Filters
  /** Further filters, on what only a feature knows. */
  conditions?: ((columns: WorkColumns) => RawBuilder<unknown>)[]
}

export function isFiltered({ filters, conditions = [] }: Selection): boolean {
  return conditions.length > 0 || FILTERS.some(name => filters[name] !== undefined)
}

/**
 * The `from` and `where` of a query on the selected totals (`t`) and their contexts (`c`).
 * Filters only pick among totals that are already measured, so they never change one.
 */
export function selectedTotals(selection: Selection, range: DayRange): RawBuilder<unknown> {
  const { tx, timeline, filters } = selection
  const { userId } = timeline
  const chosen = filterConditions(selection, {
    project: sql`c.project_id`,
    branch: sql`c.branch`,
    correction: sql`c.correction_id`,
  })
  const inRange = sql`between ${range.start} and ${range.end}`
  // A project is active on few days, so a project filter reads only the totals of those days.
  const days =
    filters.project === undefined
      ? sql`t.day ${inRange}`
      : sql`t.day in (
          select day from project_days
          where user_id = ${userId} and generation = ${timeline.active.number} and day ${inRange}
            and ${anyOf(filters.project, name => sql`project_id = ${projectIdOf(userId, name)}`)})`
  // Both forms make the database start from the range's totals, so a short range is cheap however long the history.
  const contexts = isPostgres(tx)
    ? sql`lateral (select * from contexts where user_id = t.user_id and id = t.context_id offset 0)`
    : sql`contexts`
  return sql`
    from day_totals t cross join ${contexts} c
    where t.user_id = ${anyUser(userId)} and t.generation = ${timeline.active.number}
      and ${days}
      and c.user_id = t.user_id and c.id = t.context_id
      ${chosen}`
}

/** Like `selectedTotals`, for a query that reads no context. Skips the join when there is no filter. */
export function selectedTotalsAlone(selection: Selection, range: DayRange): RawBuilder<unknown> {
  if (isFiltered(selection)) return selectedTotals(selection, range)
  const { userId, active } = selection.timeline
  return sql`
    from day_totals t
    where t.user_id = ${userId} and t.generation = ${active.number} and t.day between ${range.start} and ${range.end}`
}

/** The `from` and `where` of a query on `project_days`, which has far fewer rows than `day_totals`. */
export function projectDays({ userId, active }: Timeline, range: DayRange): RawBuilder<unknown> {
  return sql`
    from project_days
    where user_id = ${userId} and generation = ${active.number} and day between ${range.start} and ${range.end}`
}

/** The `from` and `where` of a query on the selected agent totals (`c`). */
export function selectedAgentDays(selection: Selection, range: DayRange): RawBuilder<unknown> {
  const { userId, active } = selection.timeline
  const project = sql`(select coalesce(merged_into, id) from projects where user_id = ${userId} and id = c.named_project_id)`
  return sql`
    from agent_days c
    where c.user_id = ${userId} and c.generation = ${active.number} and c.day between ${range.start} and ${range.end}
      ${filterConditions(selection, { project, branch: sql`nullif(c.branch, '')`, correction: sql`null` })}`
}

function filterConditions(
  { timeline, filters, conditions = [] }: Selection,
  columns: WorkColumns,
): RawBuilder<unknown> {
  const { userId } = timeline
  const naming = namingOf(timeline)
  // Time added by hand has no client, and is listed as unknown.
  const fromClients = (column: RawBuilder<unknown>, names: string[]): RawBuilder<unknown> => sql`(
    c.client_id in (select id from clients where user_id = ${userId} and ${isAmong(column, names)})
    ${names.includes(UNKNOWN) ? sql`or c.client_id = 0` : sql``})`
  const byName: Record<FilterName, (names: string[]) => RawBuilder<unknown>> = {
    project: names => anyOf(names, name => sql`${columns.project} = ${projectIdOf(userId, name)}`),
    language: names => isAmong(sql`c.language_key`, naming.storedAs('language', names)),
    branch: names => anyOf(names, name => sql`coalesce(${columns.branch}, ${UNKNOWN}) = ${name.normalize()}`),
    category: names => anyOf(names, name => sql`c.category = ${name.toLowerCase()}`),
    editor: names => fromClients(sql`editor`, naming.storedAs('editor', names)),
    machine: names => fromClients(sql`coalesce(machine, ${UNKNOWN})`, naming.storedAs('machine', names)),
  }
  const chosen = [
    ...FILTERS.flatMap(name => (filters[name] === undefined ? [] : byName[name]([filters[name]].flat()))),
    ...conditions.map(condition => condition(columns)),
  ]
  return sql.join(
    chosen.map(condition => sql`and ${condition}`),
    sql` `,
  )
}

function isAmong(column: RawBuilder<unknown>, values: string[]): RawBuilder<unknown> {
  return sql`${column} in (${sql.join(values)})`
}

function anyOf(
  values: string | string[],
  matches: (value: string) => RawBuilder<unknown>,
): RawBuilder<unknown> {
  return sql`(${sql.join([values].flat().map(matches), sql` or `)})`
}
