import { InvoiceDetails, type InvoiceSetup } from '../../../src/shared/api/invoice-form'
import type { InvoiceContent } from '../../../src/shared/api/invoices'
import { readUser } from '../../core/accounts/users'
import { readAllowance } from '../../core/allowance/allowance'
import type { Db } from '../../platform/db/schema'
import { upsert } from '../../platform/db/upsert'
import { assertVersion } from '../../platform/http/versions'
import type { Services } from '../../services'
import { lockTimeline } from '../../time/timeline/timeline'
import { nextNumbering } from './numbering'

export async function findDetails(db: Db, userId: number): Promise<InvoiceDetails | undefined> {
  const row = await db
    .selectFrom('invoice_details')
    .select('details')
    .where('user_id', '=', userId)
    .executeTakeFirst()
  return row && (JSON.parse(row.details) as InvoiceDetails)
}

export async function readDetails(db: Db, userId: number): Promise<InvoiceDetails> {
  return (
    (await findDetails(db, userId)) ?? InvoiceDetails.parse({ name: (await readUser(db, userId)).username })
  )
}

export async function saveDetails(db: Db, userId: number, details: InvoiceDetails): Promise<void> {
  const row = {
    user_id: userId,
    details: JSON.stringify(details),
    version: (await readVersion(db, userId)) + 1,
  }
  await upsert(db, 'invoice_details', ['user_id'], [row])
}

export function changeDetails(
  { db, clock }: Services,
  userId: number,
  details: InvoiceDetails,
  version?: number,
): Promise<InvoiceSetup> {
  return lockTimeline(db, userId, async ({ tx }) => {
    const read = (): Promise<InvoiceSetup> => readSetup({ db: tx, clock }, userId)
    await assertVersion(version, await readVersion(tx, userId), read)
    await saveDetails(tx, userId, details)
    return read()
  })
}

/** Zero until the details are first saved. */
async function readVersion(db: Db, userId: number): Promise<number> {
  const query = db.selectFrom('invoice_details').select('version').where('user_id', '=', userId)
  return (await query.executeTakeFirst())?.version ?? 0
}

export async function readCompany(db: Db, userId: number): Promise<InvoiceContent['company']> {
  const { numberPrefix, firstNumber, ...company } = await readDetails(db, userId)
  return company
}

export async function readSetup(
  { db, clock }: Pick<Services, 'db' | 'clock'>,
  userId: number,
): Promise<InvoiceSetup> {
  const version = await readVersion(db, userId)
  const details = await readDetails(db, userId)
  return {
    ...details,
    version,
    isSaved: version > 0,
    nextNumber: (await nextNumbering(db, userId, details)).number,
    isAllowed: (await readAllowance(db, userId, clock.now())).invoices,
  }
}
