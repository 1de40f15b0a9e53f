import type { Selectable, SelectQueryBuilder } from 'kysely'
import type { AuditQuery } from '../../../src/shared/api/admin'
import type { AuditAccount, AuditDetails, AuditEntry, AuditPage } from '../../../src/shared/api/audit'
import { AUDIT_CATEGORIES } from '../../../src/shared/audit'
import { dateToDay, DAY_MS, toInstant } from '../../../src/shared/time'
import { findUser } from '../../core/accounts/users'
import { hashName } from '../../core/audit/deleted-accounts'
import type { AuditLogTable } from '../../core/audit/tables'
import { countRows } from '../../platform/db/count-rows'
import type { Db, Tables } from '../../platform/db/schema'
import { ok } from '../../platform/http/api'
import { invalidInput } from '../../platform/http/errors'
import type { Services } from '../../services'
import { startOfDay } from '../../time/rule/zone'
import { readTimeline } from '../../time/timeline/timeline'
import { selectAccounts } from './users'
import type { Viewer } from './viewer'

export interface AuditReader extends Viewer {
  /** Otherwise only the entries by or about the reader. */
  seesAll: boolean
}

type Entries = SelectQueryBuilder<Tables, 'audit_log', object>

/** The entries that match a query, and whom they are for. */
export interface Selection {
  entries: Entries
  reader: AuditReader
}

/** No account has this id. */
const NOBODY = 0

export async function selectEntries(
  services: Services,
  query: AuditQuery,
  reader: AuditReader,
): Promise<Selection> {
  const { db, clock, config } = services
  const { user, ip, category, action } = query
  const [startMs, endMs] = await readBounds(db, query, reader.userId)
  // An entry is hidden as it expires, and the hourly job deletes it.
  let entries: Entries = db
    .selectFrom('audit_log')
    .where('at_ms', '>', clock.now() - config.auditDays * DAY_MS)
  if (startMs !== undefined) entries = entries.where('at_ms', '>=', startMs)
  if (endMs !== undefined) entries = entries.where('at_ms', '<', endMs)
  if (category) entries = entries.where('action', 'in', AUDIT_CATEGORIES[category])
  if (action) entries = entries.where('action', '=', action)
  if (!reader.seesAll) entries = concerning(entries, [reader.userId])
  if (user) entries = concerning(entries, await findIds(services, user))
  // The demo account must not find an address by trying it.
  if (ip)
    entries = reader.seesAll ? entries.where('address', '=', ip.toLowerCase()) : concerning(entries, [NOBODY])
  return { entries, reader }
}

function concerning(entries: Entries, ids: number[]): Entries {
  return entries.where(where => where.or([where('actor_id', 'in', ids), where('subject_id', 'in', ids)]))
}

async function readBounds(
  db: Db,
  { start, end }: AuditQuery,
  userId: number,
): Promise<(number | undefined)[]> {
  const { active: calendar } = await readTimeline(db, userId)
  const toMs = (bound: string, daysLater: number): number =>
    bound.includes('T') ? Date.parse(bound) : startOfDay(calendar, dateToDay(bound) + daysLater)
  const [startMs, endMs] = [start ? toMs(start, 0) : undefined, end ? toMs(end, 1) : undefined]
  if ((startMs ?? -Infinity) >= (endMs ?? Infinity))
    throw invalidInput('end', 'End must not be before the start')
  return [startMs, endMs]
}

/** A name can have belonged to deleted accounts as well. */
async function findIds({ db, secret }: Services, name: string): Promise<number[]> {
  if (/^#\d{1,9}$/.test(name)) return [Number(name.slice(1))]
  const deleted = await db
    .selectFrom('deleted_accounts')
    .select('id')
    .where('name_hash', '=', hashName(secret, name))
    .execute()
  return [(await findUser(db, name))?.id ?? NOBODY, ...deleted.map(row => row.id)]
}

export async function readAuditPage(
  { db, config }: Services,
  { entries, reader }: Selection,
  { page, limit }: AuditQuery,
): Promise<AuditPage> {
  const rows = await entries
    .selectAll()
    .orderBy('id', 'desc')
    .limit(limit)
    .offset((page - 1) * limit)
    .execute()
  const data = await toEntries(db, rows, reader)
  return { ...ok(data), page, limit, total: await countRows(entries), keptDays: config.auditDays }
}

export async function toEntries(
  db: Db,
  rows: Selectable<AuditLogTable>[],
  reader: AuditReader,
): Promise<AuditEntry[]> {
  const accountOf = await readAccounts(
    db,
    rows.flatMap(row => [row.actor_id, row.subject_id]),
  )
  const showsAddress = (actorId: number | null): boolean =>
    reader.seesAll || (!reader.isDemo && (actorId ?? reader.userId) === reader.userId)
  return rows.map(row => ({
    id: String(row.id),
    at: toInstant(row.at_ms),
    action: row.action,
    actor: accountOf(row.actor_id),
    user: accountOf(row.subject_id),
    source: row.source,
    ip: showsAddress(row.actor_id) ? row.address : null,
    details: JSON.parse(row.details) as AuditDetails,
  }))
}

async function readAccounts(
  db: Db,
  mentioned: (number | null)[],
): Promise<(id: number | null) => AuditAccount | null> {
  const ids = [...new Set(mentioned.map(id => id ?? NOBODY)), NOBODY]
  const present = await selectAccounts(db).select(['id', 'username']).where('id', 'in', ids).execute()
  const deleted = await db
    .selectFrom('deleted_accounts')
    .select(['id', 'username'])
    .where('id', 'in', ids)
    .execute()
  const names = new Map([...present, ...deleted].map(row => [row.id, row.username]))
  const presentIds = new Set(present.map(row => row.id))
  return id =>
    id === null ? null : { id: String(id), username: names.get(id) ?? null, isDeleted: !presentIds.has(id) }
}
