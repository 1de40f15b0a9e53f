import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { IdParams, text } from '../../../src/shared/api/envelope'
import { Figures, type TimesheetDay } from '../../../src/shared/api/invoice-figures'
import { Invoice } from '../../../src/shared/api/invoices'
import { FIRST_NUMBER_MAX, INVOICE_TEXT_MAX, INVOICES_MAX } from '../../../src/shared/invoice-limits'
import { sumOf } from '../../../src/shared/sum'
import { agentTotal } from '../../../src/shared/timesheets'
import { InstantMs } from '../../core/export-section'
import type { Db } from '../../platform/db/schema'
import { upsert } from '../../platform/db/upsert'
import type { Interval } from '../../time/rule/corrections'
import { isValidZone } from '../../time/rule/zone'
import { lockTimeline } from '../../time/timeline/timeline'
import { AgentClaims, CLAIM_KINDS, ClaimedWork, extentsOf, kindsOf, NO_AGENT_CLAIMS } from './agent-claims'
import { figuresOf } from './figures'
import { overlap, pack, unite, unpack } from './intervals'
import { claimantIds } from './ledger'
import { formatNumber, isNumberUsed, type LastNumber, lastNumbers } from './numbering'
import {
  agentClaimsOf,
  assertRoom,
  type BodyColumns,
  findRow,
  readRow,
  rowsOfUser,
  toColumns,
  updateRow,
} from './rows'

const LAST_MS = Date.parse('2102-01-01T00:00:00Z')

export const LastNumberLine = z.object({
  prefix: text(INVOICE_TEXT_MAX.numberPrefix),
  sequence: z
    .int()
    .min(1)
    .max(FIRST_NUMBER_MAX + INVOICES_MAX),
})

/** The fields of every invoice in an export. */
export const StoredInvoice = Invoice.omit({ isReadOnly: true, isOutdated: true }).extend({
  id: IdParams.shape.id,
  version: z.int32().min(1),
  createdAt: InstantMs,
  prefix: LastNumberLine.shape.prefix.nullable(),
  sequence: LastNumberLine.shape.sequence.nullable(),
})
export type StoredInvoice = z.infer<typeof StoredInvoice>

export const InvoiceLine = StoredInvoice.omit({ team: true, memberRates: true }).extend({
  claims: z.string(),
  agentClaims: AgentClaims.optional(),
})
type InvoiceLine = z.infer<typeof InvoiceLine>

/**
 * Returns why the line is rejected, or null. An existing invoice is kept, unless an issued one replaces a
 * draft.
 */
export async function restoreInvoice(db: Db, userId: number, line: InvoiceLine): Promise<string | null> {
  const {
    id,
    number,
    prefix,
    sequence,
    status,
    version,
    createdAt,
    timesheets,
    claims: packed,
    agentSheets,
    agentClaims = NO_AGENT_CLAIMS,
    ...content
  } = line
  const claims = unpack(packed)
  const inconsistency = findInconsistency(line) ?? findDamagedClaims(line, claims)
  if (inconsistency) return inconsistency
  const columns = toColumns(
    content,
    timesheets,
    claims,
    agentSheets && { sheets: agentSheets, claims: agentClaims },
  )
  const row = { id, number, prefix, sequence, status, version, created_ms: createdAt, ...columns }

  return lockTimeline(db, userId, async ({ tx }) => {
    const known = await findRow(tx, rowsOfUser(userId), id)
    if (known && (known.is_team === 1 || known.status !== 'draft' || status === 'draft')) return null
    if (number !== null && (await isNumberUsed(tx, userId, number))) {
      return `Another invoice of this account has the number ${number}`
    }
    const overlapping =
      status === 'issued' || status === 'paid' ? await findOverlappingInvoice(tx, userId, columns) : null
    if (overlapping !== null)
      return `Invoice ${number ?? ''} bills time that ${overlapping} of this account has billed`
    if (known) await updateRow(tx, known, row)
    else {
      await assertRoom(tx, userId)
      await tx
        .insertInto('invoices')
        .values({ user_id: userId, ...row })
        .execute()
    }
    return null
  })
}

export function findInconsistency(line: StoredInvoice): string | undefined {
  const { status, number, prefix, sequence, date, dueDate, timesheets } = line
  const days = timesheets.flatMap(sheet => sheet.days)
  const zones = new Set([line.timezone, ...(line.team ? [] : days).map(day => day.timezone)])
  if (![...zones].every(isValidZone)) return 'The invoice names a time zone that this server does not know'
  if (line.end < line.start) return 'The invoice ends before it starts'

  const formatted = prefix === null || sequence === null ? null : formatNumber(prefix, sequence)
  const fitsStatus = [number, prefix, sequence, date, dueDate].every(
    value => (value === null) === (status === 'draft'),
  )
  if (!fitsStatus || number !== formatted) return "The invoice's number or dates do not fit its status"

  const addsUp =
    days.every(day => rowsAddUp(day, line)) &&
    isDeepStrictEqual(figuresOf(line, timesheets, line.agentSheets), Figures.parse(line))
  return addsUp ? undefined : "The invoice's figures do not add up"
}

function rowsAddUp(
  { branches, tickets, tracked, billed }: TimesheetDay,
  { team, groupBy }: StoredInvoice,
): boolean {
  if (sumOf(branches, branch => branch.duration) !== (team ? 0 : tracked)) return false
  if (!tickets) return !team && groupBy === 'project'
  return sumOf(tickets, row => row.duration) === tracked && sumOf(tickets, row => row.billed) === billed
}

function findDamagedClaims(line: InvoiceLine, claims: Interval[]): string | undefined {
  const isSound = isWellPacked(line.claims) && isInRange(claims) && fitsAgentSheets(line)
  return isSound ? undefined : "The invoice's claims are damaged"
}

function isWellPacked(packed: string): boolean {
  const set = unpack(packed)
  return set.every(({ startMs, endMs }) => startMs < endMs) && pack(unite(set)) === packed
}

function isInRange(intervals: Interval[]): boolean {
  return intervals.every(({ endMs }) => endMs < LAST_MS)
}

/** Agent work that came back without its claims could be billed again. */
function fitsAgentSheets(line: InvoiceLine): boolean {
  const { agentSheets = [], agentClaims = NO_AGENT_CLAIMS } = line
  const days = agentSheets.flatMap(sheet => sheet.days)
  const billed = { hours: agentTotal({ days }, 'duration'), cost: agentTotal({ days }, 'tokens') }
  const fits = CLAIM_KINDS.every(kind => {
    const packed = Object.values(agentClaims[kind])
    const isClaimed = packed.some(each => each !== '')
    return (
      packed.every(isWellPacked) &&
      (kindsOf(line).includes(kind) ? isClaimed || billed[kind] === 0 : !isClaimed && billed[kind] === 0)
    )
  })
  return fits && isInRange(extentsOf(agentClaims))
}

/** The number of an invoice that has claimed some of this time or agent work. */
async function findOverlappingInvoice(tx: Db, userId: number, body: BodyColumns): Promise<string | null> {
  const claims = unpack(body.claims)
  const agents = new ClaimedWork([agentClaimsOf(body) ?? NO_AGENT_CLAIMS])
  for (const id of await claimantIds(tx, userId, { startMs: body.start_ms, endMs: body.end_ms })) {
    const other = await readRow(tx, rowsOfUser(userId), id)
    if (overlap(claims, unpack(other.claims)) || agents.overlaps(agentClaimsOf(other) ?? NO_AGENT_CLAIMS))
      return other.number
  }
  return null
}

/** Reserves a number even if its invoice is not restored, because a customer already holds that invoice. */
export function restoreLastNumber(
  db: Db,
  userId: number,
  { prefix, sequence }: LastNumber,
): Promise<string | null> {
  const row = { user_id: userId, prefix: prefix.toWellFormed(), sequence }
  return lockTimeline(db, userId, async ({ tx }) => {
    const known = await lastNumbers(tx, userId)
    const last = known.find(each => each.prefix === row.prefix)
    if (!last && known.length >= INVOICES_MAX)
      return `An account can have at most ${INVOICES_MAX.toLocaleString('en')} number prefixes`
    if (sequence > (last?.sequence ?? 0)) await upsert(tx, 'invoice_numbers', ['user_id', 'prefix'], [row])
    return null
  })
}
