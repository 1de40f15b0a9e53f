/** A user's own invoice details, and invoice numbering. */
import { InvoiceDetails, type InvoiceSetup } from '../../../src/shared/api/invoice-form'
import type { InvoiceContent } from '../../../src/shared/api/invoices'
import { readUser } from '../../core/accounts/users'
import { readAllowance } from '../../core/allowance/allowance'
import type { Db } from '../../platform/db/schema'
import { upsert } from '../../platform/db/upsert'
import { assertVersion } from '../../platform/http/versions'
import type { Services } from '../../services'
import { lockTimeline } from '../../time/timeline/timeline'

interface Numbering {
  number: string
  prefix: string
  sequence: number
}

export async function findDetails(db: Db, userId: number): Promise<InvoiceDetails | undefined> {
  const row = await db
    .selectFrom('invoice_details')
    .select('details')
    .where('user_id', '=', userId)
    .executeTakeFirst()
  return row && (JSON.parse(row.details) as InvoiceDetails)
}

async function readDetails(db: Db, userId: number): Promise<InvoiceDetails> {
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
  return {
    ...(await readDetails(db, userId)),
    version,
    isSaved: version > 0,
    nextNumber: (await nextNumbering(db, userId)).number,
    isAllowed: (await readAllowance(db, userId, clock.now())).invoices,
  }
}

export type LastNumber = Omit<Numbering, 'number'>

/**
 * The last number of each prefix. Numbered invoices are never deleted, so only imports need
 * `invoice_numbers`.
 */
export function lastNumbers(db: Db, userId: number): Promise<LastNumber[]> {
  const issued = db
    .selectFrom('invoices')
    .select(['prefix', 'sequence'])
    .where('user_id', '=', userId)
    .where('number', 'is not', null)
  const imported = db
    .selectFrom('invoice_numbers')
    .select(['prefix', 'sequence'])
    .where('user_id', '=', userId)
  return db
    .selectFrom(issued.unionAll(imported).as('used'))
    .select(({ fn }) => ['prefix', fn.max('sequence').as('sequence')])
    .groupBy('prefix')
    .$castTo<LastNumber>()
    .execute()
}

/** For a team it also comes after the numbers that earlier owners gave, so that the team has none twice. */
export async function nextNumbering(
  db: Db,
  userId: number,
  teamId: string | null = null,
): Promise<Numbering> {
  const { numberPrefix, firstNumber } = await readDetails(db, userId)
  const prefix = numberPrefix.toWellFormed()
  const own = (await lastNumbers(db, userId)).find(each => each.prefix === prefix)?.sequence ?? 0
  const ofTeam = teamId === null ? [] : await numbersOfTeam(db, teamId)
  const last = Math.max(own, ...ofTeam.map(each => (each.prefix === prefix ? each.sequence : 0)))
  const taken = new Set(ofTeam.map(each => formatNumber(each.prefix, each.sequence)))
  // Two prefixes can produce the same number: A1 with 0001, and A with 10001.
  for (let sequence = Math.max(firstNumber, last + 1); ; sequence++) {
    const number = formatNumber(prefix, sequence)
    if (!taken.has(number) && !(await isNumberUsed(db, userId, number))) return { number, prefix, sequence }
  }
}

function numbersOfTeam(db: Db, teamId: string): Promise<LastNumber[]> {
  return db
    .selectFrom('invoices')
    .select(['prefix', 'sequence'])
    .where('team_id', '=', teamId)
    .where('sequence', 'is not', null)
    .$castTo<LastNumber>()
    .execute()
}

export function formatNumber(prefix: string, sequence: number): string {
  return prefix + String(sequence).padStart(4, '0')
}

export async function isNumberUsed(db: Db, userId: number, number: string): Promise<boolean> {
  const query = db.selectFrom('invoices').select('id')
  return (await query.where(where => where.and({ user_id: userId, number })).executeTakeFirst()) !== undefined
}
