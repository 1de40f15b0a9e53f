import type { Selectable } from 'kysely'
import type { AgentSheet } from '../../../src/shared/api/invoice-agents'
import type { Timesheet } from '../../../src/shared/api/invoice-figures'
import type { Invoice, InvoiceContent, InvoiceStatus } from '../../../src/shared/api/invoices'
import { INVOICE_CHARACTERS_MAX, INVOICES_MAX } from '../../../src/shared/invoice-limits'
import { sumOf } from '../../../src/shared/sum'
import { dateToDay, toInstant } from '../../../src/shared/time'
import type { Calendar } from '../../../src/shared/timezone'
import { countRows } from '../../platform/db/count-rows'
import type { Db } from '../../platform/db/schema'
import { ApiError, invalidInput, limitReached, notFound } from '../../platform/http/errors'
import type { Interval } from '../../time/rule/corrections'
import { startOfDay } from '../../time/rule/zone'
import { type AgentClaims, extentsOf } from './agent-claims'
import type { Book } from './book'
import { pack, unite } from './intervals'
import type { InvoicesTable } from './tables'

export type InvoiceRow = Selectable<InvoicesTable>
export type BodyColumns = Pick<
  InvoiceRow,
  'start_ms' | 'end_ms' | 'content' | 'timesheets' | 'claims' | 'agent_sheets' | 'agent_claims'
>

export function periodOf(calendar: Calendar, { start, end }: { start: string; end: string }): Interval {
  return { startMs: startOfDay(calendar, dateToDay(start)), endMs: startOfDay(calendar, dateToDay(end) + 1) }
}

export function toColumns(
  content: InvoiceContent,
  timesheets: Timesheet[],
  claims: Interval[],
  agents?: { sheets: AgentSheet[]; claims: AgentClaims },
): BodyColumns {
  const texts = {
    content: JSON.stringify(content),
    timesheets: JSON.stringify(timesheets),
    claims: pack(claims),
    agent_sheets: agents ? JSON.stringify(agents.sheets) : null,
    agent_claims: agents ? JSON.stringify(agents.claims) : null,
  }
  if (sumOf(Object.values(texts), text => text?.length ?? 0) > INVOICE_CHARACTERS_MAX) {
    throw invalidInput('end', 'The timesheet is too long for one invoice. Choose fewer days or projects')
  }
  const all = unite([periodOf(content, content), ...claims, ...(agents ? extentsOf(agents.claims) : [])])
  return { ...texts, start_ms: all[0]?.startMs ?? 0, end_ms: all.at(-1)?.endMs ?? 0 }
}

/** What an invoice lacks if an earlier version stored it. */
const OLDER_CONTENT = { groupBy: 'project' }

export function contentOf(row: Pick<InvoiceRow, 'content'>): InvoiceContent {
  return { ...OLDER_CONTENT, ...(JSON.parse(row.content) as InvoiceContent) }
}

export function timesheetsOf(row: Pick<InvoiceRow, 'timesheets'>): Timesheet[] {
  return JSON.parse(row.timesheets) as Timesheet[]
}

export function agentSheetsOf(row: Pick<InvoiceRow, 'agent_sheets'>): AgentSheet[] | undefined {
  return row.agent_sheets === null ? undefined : (JSON.parse(row.agent_sheets) as AgentSheet[])
}

export function agentClaimsOf(row: Pick<InvoiceRow, 'agent_claims'>): AgentClaims | undefined {
  return row.agent_claims === null ? undefined : (JSON.parse(row.agent_claims) as AgentClaims)
}

export function numberOf(row: Pick<InvoiceRow, 'number' | 'inherited_number'>): string | null {
  return row.number ?? row.inherited_number
}

export function toInvoice(row: InvoiceRow): Invoice {
  const { id, status, version } = row
  const createdAt = toInstant(row.created_ms)
  return {
    id,
    number: numberOf(row),
    status,
    version,
    createdAt,
    ...contentOf(row),
    timesheets: timesheetsOf(row),
    agentSheets: agentSheetsOf(row),
  }
}

/** The statuses under which an invoice's claims count. */
export const BILLING: InvoiceStatus[] = ['issued', 'paid']

/** The ids of a user's own invoices whose period or claims overlap an interval, oldest first. */
export async function idsWithin(
  db: Db,
  userId: number,
  statuses: InvoiceStatus[],
  reach: Interval,
): Promise<string[]> {
  const rows = await db
    .selectFrom('invoices')
    .select('id')
    .where(where => where.and({ user_id: userId, is_team: 0 }))
    .where('status', 'in', statuses)
    .where('start_ms', '<', reach.endMs)
    .where('end_ms', '>', reach.startMs)
    .orderBy('serial')
    .execute()
  return rows.map(row => row.id)
}

type Rows = Pick<Book, 'holds'>

/** Every row of an account, whichever book shows it. */
export function rowsOfUser(userId: number): Rows {
  return { holds: where => where('user_id', '=', userId) }
}

export function findRow(db: Db, { holds }: Rows, id: string): Promise<InvoiceRow | undefined> {
  return db.selectFrom('invoices').selectAll().where(holds).where('id', '=', id).executeTakeFirst()
}

export async function readRow(db: Db, rows: Rows, id: string): Promise<InvoiceRow> {
  const row = await findRow(db, rows, id)
  if (!row) throw notFound('Invoice')
  return row
}

export async function readDraft(db: Db, rows: Rows, id: string): Promise<InvoiceRow> {
  const row = await readRow(db, rows, id)
  if (row.status !== 'draft') throw conflict('This invoice has been issued, so it is no longer a draft')
  return row
}

export function updateRow(tx: Db, { serial }: InvoiceRow, change: Partial<InvoiceRow>): Promise<InvoiceRow> {
  return tx
    .updateTable('invoices')
    .set(change)
    .where('serial', '=', serial)
    .returningAll()
    .executeTakeFirstOrThrow()
}

export async function assertRoom(tx: Db, userId: number): Promise<void> {
  const count = await countRows(tx.selectFrom('invoices').where('user_id', '=', userId))
  if (count < INVOICES_MAX) return
  throw limitReached(`An account can hold ${INVOICES_MAX.toLocaleString('en')} invoices`)
}

export function conflict(message: string): ApiError {
  return new ApiError(409, 'conflict', message)
}

export function alreadyBilled(): ApiError {
  return new ApiError(409, 'already_billed', 'Another invoice has billed some of this time. Update the draft')
}

export function timeChanged(): ApiError {
  return conflict('The time behind this draft has changed. Update the draft, check it, then issue it')
}
