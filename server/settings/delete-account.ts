import { Success } from '../../src/shared/api/envelope'
import { readUser, type UserRow } from '../accounts/users'
import { write } from '../db/database'
import type { Db } from '../db/schema'
import { type Api, OK } from '../http/api'
import type { Services } from '../services'
import { assertNotDemo } from './demo-account'
import { eraseAccount } from './erase-account'

export function deleteAccountRoute(api: Api, services: Services): void {
  api.delete(
    '/user/account',
    {
      schema: {
        tags: ['Settings'],
        summary: 'Delete your account and everything in it',
        description: 'Ends its tokens, keys and sockets at once, and answers when its data is erased.',
        response: { 200: Success },
      },
    },
    async ({ userId, log }) => {
      const user = await readUser(services.db, userId)
      await assertNotDemo(services.db, user, 'deleted')
      await write(services.db, tx => closeAccount(tx, user))
      // There is no way back from here, and the caller cannot try again: a job does.
      await eraseAccount(services, userId).catch((err: unknown) =>
        log.error({ err }, 'Could not finish erasing an account. It will be tried again'),
      )
      return OK
    },
  )
}

/** Ends all that others can see of an account and every way into it, and notes that it is to be erased. */
async function closeAccount(tx: Db, { id, email_key }: UserRow): Promise<void> {
  // The timeline goes first: it is the lock that uploads take first, and without it none can follow.
  for (const table of ['timelines', 'api_keys', 'invitations', 'posts'] as const) {
    await tx.deleteFrom(table).where('user_id', '=', id).execute()
  }
  await tx.deleteFrom('mailed_codes').where('email_key', '=', email_key).execute()

  // Keys are looked up in lower case, so nothing finds this one.
  const key = `CLOSED ${id}`
  await tx
    .updateTable('users')
    .set({
      username: '',
      username_key: key,
      email: '',
      email_key: key,
      profile_picture: '',
      is_public: 0,
      notify_email: 0,
      notify_push: 0,
      notify_weekly: 0,
      notify_monthly: 0,
    })
    .where('id', '=', id)
    .execute()
  await tx
    .insertInto('closed_accounts')
    .values({ user_id: id })
    .onConflict(conflict => conflict.doNothing())
    .execute()
}
