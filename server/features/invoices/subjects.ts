/** Commits' subjects as the descriptions of a timesheet's rows. */
import type { Timesheet } from '../../../src/shared/api/invoice-figures'
import type { InvoiceForm } from '../../../src/shared/api/invoice-form'
import { groupBy } from '../../../src/shared/group-by'
import { NEXT_COMMIT_DAYS, ROW_SUBJECTS_MAX } from '../../../src/shared/invoice-limits'
import { DAY_MS } from '../../../src/shared/time'
import type { Db } from '../../platform/db/schema'
import type { Interval } from '../../time/rule/corrections'
import { UNKNOWN } from '../../time/rule/names'
import { type CommitSubject, readCommitsWithin } from '../commits/subjects'
import { readTicketResolver } from '../tickets/resolver'
import { holds } from './intervals'
import type { Measured } from './measure'
import { periodOf } from './rows'

const NEXT_COMMIT_MS = NEXT_COMMIT_DAYS * DAY_MS

/** Returns the timesheets with subjects on the rows that are printed, and how many different ones they got. */
export async function describeWithCommits(
  db: Db,
  userId: number,
  form: InvoiceForm,
  { timesheets, claims, sheetNames }: Measured,
): Promise<{ timesheets: Timesheet[]; count: number }> {
  const [first, last] = [claims[0], claims.at(-1)]
  if (!first || !last) return { timesheets, count: 0 }
  // Two days reach the far end of any day that holds a claim.
  const reach = { startMs: first.startMs - 2 * DAY_MS, endMs: last.endMs + 2 * DAY_MS + NEXT_COMMIT_MS }
  const commits = await readCommitsWithin(db, userId, [...sheetNames.keys()], reach)
  const ticketOf = form.groupBy === 'ticket' ? await readTicketResolver(db, userId) : undefined
  const byRow = groupBy(
    commits.filter(commit => commit.subject !== ''),
    commit =>
      JSON.stringify([
        sheetNames.get(commit.projectId),
        ticketOf ? ticketOf(commit) : (commit.branch ?? UNKNOWN),
      ]),
  )

  const used = new Set<string>()
  function describe<Row>(row: Row, project: string, name: string | null, day: Interval): Row {
    const subjects = subjectsOf(byRow.get(JSON.stringify([project, name])) ?? [], day, name !== null)
    for (const subject of subjects) used.add(subject)
    return subjects.length > 0 ? { ...row, subjects } : row
  }
  const described = timesheets.map(sheet => ({
    ...sheet,
    days: sheet.days.map(day => {
      const span = periodOf(day, { start: day.date, end: day.date })
      return day.tickets
        ? { ...day, tickets: day.tickets.map(row => describe(row, sheet.project, row.ticket, span)) }
        : { ...day, branches: day.branches.map(row => describe(row, sheet.project, row.name, span)) }
    }),
  }))
  return { timesheets: described, count: used.size }
}

/** A day without a commit led up to the next one. That holds for one branch or ticket, not for a mix of work. */
function subjectsOf(commits: CommitSubject[], day: Interval, isOneTask: boolean): string[] {
  const ofDay = commits.filter(commit => holds(day, commit.timeMs))
  const after = { startMs: day.endMs, endMs: day.endMs + NEXT_COMMIT_MS }
  const next = isOneTask && ofDay.length === 0 && commits.find(commit => holds(after, commit.timeMs))
  return [...new Set((next ? [next] : ofDay).map(commit => commit.subject))].slice(0, ROW_SUBJECTS_MAX)
}

/** Subjects bill nothing, so a commit that arrives after the draft must not keep it from being issued. */
export function withoutSubjects(storedTimesheets: string): Timesheet[] {
  return JSON.parse(storedTimesheets, (key, value: unknown) =>
    key === 'subjects' ? undefined : value,
  ) as Timesheet[]
}
