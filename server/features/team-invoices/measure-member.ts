import type { Timesheet } from '../../../src/shared/api/invoice-figures'
import type { InvoiceForm } from '../../../src/shared/api/invoice-form'
import type { Db } from '../../platform/db/schema'
import { ApiError } from '../../platform/http/errors'
import type { Interval } from '../../time/rule/corrections'
import { readTimeline, type Timeline } from '../../time/timeline/timeline'
import type { Ledger } from '../invoices/ledger'
import { measureBillables, type Measured, readLedgerFor } from '../invoices/measure'
import { conflict } from '../invoices/rows'
import { memberBills } from './parts'
import type { Link, TeamProject } from './shares'

export interface MeasuredMember {
  timeline: Timeline
  ledger: Ledger
  own: Measured
}

/** Measures a member's time within `only` that the team has not billed, by their own calendar and rules. */
export async function measureMember(
  db: Db,
  team: { id: string; projects: TeamProject[] },
  form: InvoiceForm,
  { userId, links, only }: { userId: number; links: Link[]; only: Interval[] },
): Promise<MeasuredMember> {
  const timeline = await readTimeline(db, userId)
  const ledger = await readLedgerFor(db, timeline, form, memberBills(db, team.id, userId, team.projects))
  const own = await measureBillables(db, timeline, form, ledger, { billables: links, hasTickets: true, only })
  return { timeline, ledger, own: { ...own, timesheets: own.timesheets.map(withoutBranches) } }
}

function withoutBranches(sheet: Timesheet): Timesheet {
  return { ...sheet, days: sheet.days.map(day => ({ ...day, branches: [] })) }
}

export function sharingChanged(): ApiError {
  return conflict('A member has just left, or changed what they share. Try again')
}

/** Reading a closed account's timeline answers 401, which would sign out the team's owner. */
export function rethrowIfMemberIsGone(error: unknown): never {
  throw error instanceof ApiError && error.code === 'unauthorized' ? sharingChanged() : error
}
