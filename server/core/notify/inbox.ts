import type { Notification, NotificationPage, NotificationQuery } from '../../../src/shared/api/notifications'
import { toInstant } from '../../../src/shared/time'
import { countRows } from '../../platform/db/count-rows'
import { inChunks } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ok } from '../../platform/http/api'
import type { Services } from '../../services'
import { readUser } from '../accounts/users'
import { fromStored, wordingOf } from './notice'

export async function readPage(
  services: Services,
  userId: number,
  query: NotificationQuery,
): Promise<NotificationPage> {
  const { db } = services
  const { limit, cursor } = query
  const language = query.language ?? (await readUser(db, userId)).language
  const rows = await db
    .selectFrom('notifications')
    .selectAll()
    .where('user_id', '=', userId)
    .$if(cursor !== undefined, older => older.where('id', '<', Number(cursor)))
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute()
  const page = rows.slice(0, limit).map((row): Notification => {
    const notice = fromStored(services, row.notice)
    const { message, link } = wordingOf(notice, language)
    const createdAt = toInstant(row.created_ms)
    return { _id: String(row.id), kind: notice.kind.name, message, link, read: row.is_read === 1, createdAt }
  })
  const last = rows.length > limit ? page.at(-1) : undefined
  return { ...ok(page), unread: await countUnread(db, userId), nextCursor: last?._id ?? null }
}

/** Marks one notification, or all. Returns whether there was any to mark. */
export async function markRead(services: Services, userId: number, which: number | 'all'): Promise<boolean> {
  const { numUpdatedRows } = await services.db
    .updateTable('notifications')
    .set({ is_read: 1 })
    .where('user_id', '=', userId)
    .where(where => (which === 'all' ? where('is_read', '=', 0) : where('id', '=', which)))
    .executeTakeFirst()
  if (numUpdatedRows > 0n) await announceChange(services, userId)
  return numUpdatedRows > 0n
}

export async function announceChange({ db, sockets }: Services, userId: number): Promise<void> {
  sockets.emit(userId, 'notificationsChanged', { unread: await countUnread(db, userId) })
}

function countUnread(db: Db, userId: number): Promise<number> {
  return countRows(db.selectFrom('notifications').where(where => where.and({ user_id: userId, is_read: 0 })))
}

/** Deletes the notifications whose stored facts match, along with their unsent mail and pushes. */
export async function deleteNotifications(
  tx: Db,
  userId: number,
  matches: (facts: Record<string, unknown>) => boolean,
): Promise<void> {
  const rows = await tx
    .selectFrom('notifications')
    .select(['id', 'notice'])
    .where('user_id', '=', userId)
    .execute()
  const matching = rows.filter(row => matches(JSON.parse(row.notice) as Record<string, unknown>))
  for (const ids of inChunks(matching.map(row => row.id)))
    await tx.deleteFrom('notifications').where('id', 'in', ids).execute()
}
