// Customers hold the invoices that were issued after a backup, so a restore must not give their numbers out again.
import { sql } from 'kysely'
import { formatNumber } from '../../../features/invoices/numbering'
import type { AnyDb } from '../../../platform/db/migrations/ddl'
import { listTables, rowsOf } from './catalog'

/** An account is known by its id and its creation together, as another server's backup uses the same ids. */
interface LastNumber {
  id: number
  created_ms: number
  username: string
  prefix: string
  sequence: number
}

/** The last number of each account and prefix, or why they could not be read. */
export type UsedNumbers = LastNumber[] | { failure: string }

export const NO_DATA: UsedNumbers = { failure: 'there was no data here to read them from' }

export function unreadable(error: unknown): UsedNumbers {
  return { failure: `the replaced data could not be read (${(error as Error).message})` }
}

export async function readUsedNumbers(db: AnyDb): Promise<UsedNumbers> {
  if (!(await listTables(db)).includes('invoices')) return NO_DATA
  return readLastNumbers(db)
}

function readLastNumbers(db: AnyDb): Promise<LastNumber[]> {
  return rowsOf(
    db,
    sql`select id, created_ms, username, prefix, max(sequence) as sequence from users join (
        select user_id, prefix, sequence from invoices where number is not null
        union all select user_id, prefix, sequence from invoice_numbers
      ) as used on user_id = id
      group by id, created_ms, username, prefix order by username, prefix`,
  )
}

export interface Carried {
  notes: string[]
  warnings: string[]
}

/** Raises the restored data's counters to `used`, and returns what to tell the operator. */
export async function carryNumbers(restored: AnyDb, used: UsedNumbers): Promise<Carried> {
  if (!Array.isArray(used)) {
    const warning = `Invoice numbers were not carried over, because ${used.failure}. Anyone who issued invoices after the backup must raise their first number, or those numbers are given out again.`
    return { notes: [], warnings: [warning] }
  }
  const carried: Carried = { notes: [], warnings: [] }
  const hasInvoices = (await listTables(restored)).includes('invoices')
  const keyOf = ({ id, prefix }: LastNumber): string => `${id} ${prefix}`
  const known = new Map(
    (hasInvoices ? await readLastNumbers(restored) : []).map(row => [keyOf(row), row.sequence]),
  )
  for (const last of used) {
    const { id, created_ms, username, prefix, sequence } = last
    const number = formatNumber(prefix, sequence)
    const accounts = await rowsOf(
      restored,
      sql`select id from users where id = ${id} and created_ms = ${created_ms}`,
    )
    if (accounts.length === 0 || !hasInvoices) {
      const reason = hasInvoices ? 'lacks this account' : 'is from a version without invoices'
      carried.warnings.push(
        `${username} has issued invoice numbers up to ${number}. They were not carried over, because the backup ${reason}.`,
      )
    } else if (sequence > (known.get(keyOf(last)) ?? 0)) {
      await sql`insert into invoice_numbers (user_id, prefix, sequence) values (${id}, ${prefix}, ${sequence})
        on conflict (user_id, prefix) do update set sequence = excluded.sequence`.execute(restored)
      carried.notes.push(
        `Invoice numbers of ${username} continue after ${number}. The invoices issued since the backup are gone, so their time is unbilled again.`,
      )
    }
  }
  return carried
}
