import { randomUUID } from 'node:crypto'
import type { DraftForm } from '../../../src/shared/api/invoice-form'
import type { Invoice } from '../../../src/shared/api/invoices'
import { assertAllowed, readAllowance } from '../../core/allowance/allowance'
import { type Db, toFlag } from '../../platform/db/schema'
import { invalidInput } from '../../platform/http/errors'
import { assertVersion } from '../../platform/http/versions'
import { createKeyedQueue } from '../../platform/keyed-queue'
import type { Services } from '../../services'
import type { Book, MeasuredDraft } from './book'
import { readInvoice } from './read'
import { assertRoom, type InvoiceRow, readDraft, updateRow } from './rows'

const queueBilling = createKeyedQueue()

/** Checks the plan, then runs `work` in a per-user queue, because it may read a year of heartbeats. */
export async function runBillingWork<Result>(
  { db, clock }: Services,
  userId: number,
  work: () => Promise<Result>,
): Promise<Result> {
  assertAllowed(await readAllowance(db, userId, clock.now()), 'invoices')
  return queueBilling(db, userId, work)
}

export async function createDraft(book: Book, form: DraftForm): Promise<Invoice> {
  const { services, userId, teamId } = book
  const { columns, saveParts } = await measure(book, form)
  return book.lock(async ({ tx }) => {
    await assertRoom(tx, userId)
    const head = { user_id: userId, id: randomUUID(), version: 1, created_ms: services.clock.now() }
    const team = { is_team: toFlag(teamId !== null), team_id: teamId, draft_team_id: teamId }
    const insert = tx.insertInto('invoices').values({ ...head, ...team, status: 'draft', ...columns })
    const draft = await insert.returningAll().executeTakeFirstOrThrow()
    await saveParts?.(tx, draft)
    return book.show(tx, draft)
  })
}

export async function changeDraft(
  book: Book,
  id: string,
  form: DraftForm,
  version?: number,
): Promise<Invoice> {
  async function readUnchanged(db: Db): Promise<InvoiceRow> {
    const draft = await readDraft(db, book, id)
    await assertVersion(version, draft.version, () => readInvoice(db, book, id))
    return draft
  }
  await readUnchanged(book.services.db)
  const { columns, saveParts } = await measure(book, form)
  return book.lock(async ({ tx }) => {
    const old = await readUnchanged(tx)
    const draft = await updateRow(tx, old, { ...columns, version: old.version + 1 })
    await saveParts?.(tx, draft)
    return book.show(tx, draft)
  })
}

export function deleteDraft(book: Book, id: string): Promise<void> {
  return book.lock(async ({ tx }) => {
    const { serial } = await readDraft(tx, book, id)
    await tx.deleteFrom('invoices').where('serial', '=', serial).execute()
  })
}

function measure(book: Book, form: DraftForm): Promise<MeasuredDraft> {
  return runBillingWork(book.services, book.userId, () => {
    if (form.projects.length + form.extraItems.length === 0) {
      throw invalidInput('projects', 'Choose a project, or add a line')
    }
    return book.measure(form)
  })
}
