import type { Selectable } from 'kysely'
import type { OwnUser, User } from '../../../src/shared/api/accounts'
import type { Settings } from '../../../src/shared/api/settings'
import type { Locale, PlanType, Theme } from '../../../src/shared/choices'
import { toInstant } from '../../../src/shared/time'
import { isUniqueViolation, locked } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { lockServer } from '../../platform/db/server-settings'
import { ApiError, notFound } from '../../platform/http/errors'
import { fold } from '../../time/rule/names'
import { createTimeline } from '../../time/timeline/timeline'
import { endCodes } from './code-rows'
import type { UsersTable } from './tables'

export type UserRow = Selectable<UsersTable>

export interface NewAccount {
  username: string
  email: string
  /** `NO_PASSWORD` for an account that signs in through single sign-on. */
  passwordHash: string
  timezone: string
  language: Locale
  theme?: Theme
}

/** In WakaTime-style addresses, `current` stands for the caller. */
const RESERVED_USERNAMES = ['current']

export function toUser(row: UserRow): User {
  return {
    id: String(row.id),
    username: row.username,
    email: row.email,
    profilePicture: row.profile_picture,
    createdAt: toInstant(row.created_ms),
  }
}

export function toOwnUser(row: UserRow): OwnUser {
  return { ...toUser(row), role: row.role }
}

/** A closed account keeps its row until its data is erased, but not its name. */
export function isClosed(user: UserRow): boolean {
  return user.username === ''
}

export function readUser(db: Db, id: number): Promise<UserRow> {
  return db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirstOrThrow()
}

/** Locks the user's row until the transaction ends. */
export function lockUser(tx: Db, id: number): Promise<UserRow | undefined> {
  return locked(tx, tx.selectFrom('users').selectAll().where('id', '=', id)).executeTakeFirst()
}

/** A username cannot contain `@`, so it is never mistaken for an email. */
export function findUser(db: Db, usernameOrEmail: string): Promise<UserRow | undefined> {
  const column = usernameOrEmail.includes('@') ? 'email_key' : 'username_key'
  return db.selectFrom('users').selectAll().where(column, '=', fold(usernameOrEmail)).executeTakeFirst()
}

export async function isUsernameFree(db: Db, username: string): Promise<boolean> {
  return !RESERVED_USERNAMES.includes(fold(username)) && !(await findUser(db, username))
}

export function usernameTaken(): ApiError {
  return new ApiError(409, 'username_taken', 'This username is already taken', { field: 'username' })
}

export function emailTaken(): ApiError {
  return new ApiError(409, 'email_taken', 'An account with this email already exists', { field: 'email' })
}

export async function assertUnclaimed(
  db: Db,
  { username, email }: Pick<NewAccount, 'username' | 'email'>,
): Promise<void> {
  if (!(await isUsernameFree(db, username))) throw usernameTaken()
  if (await findUser(db, email)) throw emailTaken()
}

/** Converts a unique violation from a concurrent request into the usual "already taken" error. */
export function explainConflict(error: unknown): never {
  if (!isUniqueViolation(error)) throw error
  throw String(error).includes('email_key') ? emailTaken() : usernameTaken()
}

export async function createUser(
  tx: Db,
  account: NewAccount,
  plan: PlanType,
  nowMs: number,
): Promise<UserRow> {
  // A reset code from before the account was never mailed, and must not open it.
  await endCodes(tx, account.email)
  // The lock stops two sign-ups from both being the first.
  await lockServer(tx)
  const isFirst = !(await tx.selectFrom('users').select('id').limit(1).executeTakeFirst())
  const user = await tx
    .insertInto('users')
    .values({
      username: account.username,
      username_key: fold(account.username),
      email: account.email,
      email_key: fold(account.email),
      password_hash: account.passwordHash,
      language: account.language,
      theme: account.theme,
      created_ms: nowMs,
      plan,
      role: isFirst ? 'admin' : 'user',
    })
    .returningAll()
    .executeTakeFirstOrThrow()
    .catch(explainConflict)
  await createTimeline(tx, user.id, account.timezone)
  return user
}

/** Every change of password goes through here, as it must end the codes and links. Undefined if `user` is out of date. */
export async function setPassword(tx: Db, user: UserRow, passwordHash: string): Promise<UserRow | undefined> {
  await endCodes(tx, user.email)
  await tx.deleteFrom('account_links').where('user_id', '=', user.id).execute()
  return (
    tx
      .updateTable('users')
      .set({ password_hash: passwordHash })
      // Matching the old row makes the second of two concurrent changes fail.
      .where(where =>
        where.and({ id: user.id, email_key: user.email_key, password_hash: user.password_hash }),
      )
      .returningAll()
      .executeTakeFirst()
  )
}

export function privacyOf(user: UserRow): Settings['privacy'] {
  return {
    profileVisibility: user.is_public === 1 ? 'public' : 'private',
    showEmail: user.show_email === 1,
    showStats: user.show_stats === 1,
    showAgents: user.show_agents === 1,
  }
}

/** Locks the user, which keeps per-account limits exact. Throws if the account is closed. */
export async function lockOpenAccount(tx: Db, userId: number): Promise<UserRow> {
  const user = await lockUser(tx, userId)
  if (!user || isClosed(user)) throw notFound('Account')
  return user
}
