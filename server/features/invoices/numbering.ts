import type { InvoiceDetails } from '../../../src/shared/api/invoice-form'
import type { Db } from '../../platform/db/schema'

interface Numbering {
  number: string
  prefix: string
  sequence: number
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
  { numberPrefix, firstNumber }: InvoiceDetails,
  teamId: string | null = null,
): Promise<Numbering> {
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
