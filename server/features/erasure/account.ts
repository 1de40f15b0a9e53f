import { sql } from 'kysely'
import { endCodes } from '../../core/accounts/code-rows'
import { assertDispensable } from '../../core/accounts/roles'
import { revokeTokensWith } from '../../core/accounts/tokens'
import type { UserRow } from '../../core/accounts/users'
import { recordDeletion } from '../../core/audit/deleted-accounts'
import { type Actor, actorOf } from '../../core/audit/record'
import type { AfterCommit } from '../../feature'
import { scrubDeleted, write } from '../../platform/db/database'
import { deletePage, type LargeTables } from '../../platform/db/delete-page'
import type { Db } from '../../platform/db/schema'
import { notFound } from '../../platform/http/errors'
import { createTask, type TaskHandle, type TaskKind } from '../../platform/tasks/task'
import type { Services } from '../../services'

/** Deletes a closed account's rows: the large tables in pages, and the rest by cascade from `users`. */
export const ERASE_ACCOUNT: TaskKind<object> = {
  name: 'erase account',

  async step(task) {
    const { services, userId } = task
    const { db, features } = services
    const tables = features.reduce<LargeTables>((all, { largeTables }) => ({ ...all, ...largeTables }), {})
    const hadRows = await write(db, async tx => {
      const deleted = await deletePage(tx, tables, sql`user_id = ${userId}`)
      if (deleted) await task.save(tx, {})
      return deleted
    })
    if (hadRows) return

    await release(services, userId)
    await write(db, async tx => {
      await task.save(tx, null)
      await tx.deleteFrom('users').where('id', '=', userId).execute()
    })
    await scrubDeleted(db)
  },
}

/** Revokes an account's credentials and hides it from other users. Returns the task that erases its data. */
export async function closeAccount(
  services: Services,
  user: UserRow,
  by: Actor = actorOf({ userId: user.id }),
): Promise<TaskHandle> {
  // Also checked this early, because a cancelled subscription cannot be rolled back.
  await assertDispensable(services.db, user.id)
  await release(services, user.id)
  const afterCommit: (AfterCommit | undefined)[] = []
  const erasing = await revokeTokensWith(services, { userId: user.id }, async tx => {
    await assertDispensable(tx, user.id)
    if (
      !(await tx.selectFrom('timelines').select('user_id').where('user_id', '=', user.id).executeTakeFirst())
    )
      throw notFound('Account')
    await recordDeletion(tx, services, by, user)
    // The timeline is deleted first, because uploads lock it first and fail once it is gone.
    for (const table of [
      'timelines',
      'tasks',
      ...services.features.flatMap(each => each.clearedOnClose ?? []),
    ])
      await sql`delete from ${sql.table(table)} where user_id = ${user.id}`.execute(tx)
    for (const feature of services.features) afterCommit.push(await feature.onAccountClosed?.(tx, user.id))
    await anonymise(tx, user)
    return createTask(tx, ERASE_ACCOUNT, user.id, {})
  })
  for (const work of afterCommit) await work?.(services)
  return erasing
}

async function release(services: Services, userId: number): Promise<void> {
  for (const feature of services.features) await feature.releaseAccount?.(services, userId)
}

async function anonymise(tx: Db, { id, email }: UserRow): Promise<void> {
  await endCodes(tx, email)
  // Lookups use lower case, so none can match this key.
  const key = `CLOSED ${id}`
  await tx
    .updateTable('users')
    .set({
      username: '',
      username_key: key,
      email: '',
      email_key: key,
      role: 'user',
      profile_picture: '',
      is_public: 0,
      notify_email: 0,
      notify_push: 0,
      notify_weekly: 0,
      notify_monthly: 0,
    })
    .where('id', '=', id)
    .execute()
}
