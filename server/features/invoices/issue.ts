import type { Invoice, InvoiceStatus } from '../../../src/shared/api/invoices'
import { dayToDate } from '../../../src/shared/time'
import { hasNothingToBill } from '../../../src/shared/timesheets'
import type { Db } from '../../platform/db/schema'
import { ApiError } from '../../platform/http/errors'
import { localDay } from '../../time/rule/zone'
import type { Book } from './book'
import { readCompany, readDetails } from './details'
import { runBillingWork } from './drafts'
import { nextNumbering } from './numbering'
import {
  assertRoom,
  conflict,
  contentOf,
  type InvoiceRow,
  readDraft,
  readRow,
  toInvoice,
  updateRow,
} from './rows'

/** Issues exactly the stored draft, or nothing. Time that has arrived since is left for the next invoice. */
export function issueInvoice(book: Book, id: string, version?: number): Promise<Invoice> {
  const { db, clock } = book.services
  return runBillingWork(book.services, book.userId, async () => {
    for (;;) {
      const draft = await readDraft(db, book, id)
      version ??= draft.version
      if (draft.version !== version)
        throw conflict('This draft was changed elsewhere. Check it, then issue it')
      if (hasNothingToBill(toInvoice(draft))) throw conflict('This draft has nothing to bill')
      const isStillSound = await book.check(draft)

      const issued = await book.lock(async ({ tx, timeline }) => {
        // The check ran outside the lock, so it is repeated if what it relied on has changed.
        if (!(await isStillSound(tx)) || (await readDraft(tx, book, id)).version !== version) return null
        return freeze(tx, book, draft, localDay(timeline.active, clock.now()))
      })
      if (issued) return toInvoice(issued)
    }
  })
}

async function freeze(
  tx: Db,
  { userId, teamId }: Book,
  draft: InvoiceRow,
  today: number,
): Promise<InvoiceRow> {
  // These serve only to check the draft, and some name other customers and their invoices.
  const { leftOut, otherLate, unbilledBefore, commits, ...content } = contentOf(draft)
  const company = await readCompany(tx, userId)
  const dates = { date: dayToDate(today), dueDate: dayToDate(today + content.dueDays) }
  // A team's draft may be the work of an earlier owner.
  if (draft.user_id !== userId) await assertRoom(tx, userId)
  return updateRow(tx, draft, {
    ...(await nextNumbering(tx, userId, await readDetails(tx, userId), teamId)),
    user_id: userId,
    draft_team_id: null,
    status: 'issued',
    content: JSON.stringify({ ...content, company, ...dates }),
  })
}

/** The last part of a path, and the status that it sets. */
export const MARKS = [
  ['paid', 'paid'],
  ['unpaid', 'issued'],
  ['void', 'void'],
] as const

/** Void is final, because its time may have been billed again. */
export function markInvoice(
  book: Book,
  id: string,
  status: Exclude<InvoiceStatus, 'draft'>,
): Promise<Invoice> {
  return book.lock(async ({ tx }) => {
    const row = await readRow(tx, book, id)
    if (row.team_id !== book.teamId)
      throw new ApiError(403, 'not_owner', "Only the team's owner can mark this invoice")
    if (row.status === 'draft') throw conflict('This invoice is a draft. Issue it first, or delete it')
    if (row.status === 'void' && status !== 'void')
      throw conflict('This invoice is void, which cannot be undone')
    return toInvoice(await updateRow(tx, row, { status }))
  })
}
