import { Username } from '../../../src/shared/api/accounts'
import type { SsoSignIn } from '../../../src/shared/api/sso'
import type { Role } from '../../../src/shared/choices'
import { USERNAME_MAX } from '../../../src/shared/limits'
import { spendInvitation } from '../../core/accounts/invitations'
import { allowsPasswords, NO_PASSWORD } from '../../core/accounts/passwords'
import { isLastAdmin, setRole } from '../../core/accounts/roles'
import { assertValidZone } from '../../core/accounts/timezone'
import { createUser, findUser, isUsernameFree, type UserRow } from '../../core/accounts/users'
import { type Actor, actorOf, recordAudit, THE_SERVER } from '../../core/audit/record'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { lockServer } from '../../platform/db/server-settings'
import { ApiError } from '../../platform/http/errors'
import { hashRandomSecret } from '../../platform/secrets'
import type { Services } from '../../services'
import { type Person, settingsOf } from './provider'

/** Leaves room for a number that makes the name unique. */
const STEM_MAX = USERNAME_MAX - 5

type Identity = Pick<Person, 'issuer' | 'subject' | 'email'>

export function findOwner(db: Db, { issuer, subject }: Identity): Promise<UserRow | undefined> {
  return db
    .selectFrom('identities')
    .innerJoin('users', 'users.id', 'identities.user_id')
    .selectAll('users')
    .where('issuer', '=', issuer)
    .where('subject', '=', subject)
    .executeTakeFirst()
}

export async function addIdentity(
  tx: Db,
  userId: number,
  { issuer, subject, email }: Identity,
  nowMs: number,
): Promise<void> {
  await tx
    .insertInto('identities')
    .values({ issuer, subject, email, user_id: userId, created_ms: nowMs })
    .execute()
}

/** Replaces the account's earlier identity. Call it in a transaction. */
export async function linkIdentity(
  { db: tx, clock }: Services,
  by: Actor,
  userId: number,
  identity: Identity,
): Promise<void> {
  await lockServer(tx)
  const owner = await findOwner(tx, identity)
  if (owner && owner.id !== userId)
    throw new ApiError(409, 'sso_taken', 'That identity belongs to another account here')
  await tx.deleteFrom('identities').where('user_id', '=', userId).execute()
  await addIdentity(tx, userId, identity, clock.now())
  await recordAudit(tx, clock, { action: 'identity_linked', by, userId })
}

export function createAccount(
  services: Services,
  person: Person,
  request: SsoSignIn,
  ip: string,
): Promise<UserRow> {
  const { db, clock, config } = services
  const { timezone = 'UTC', language = 'en', theme, invite } = request
  const { email } = person
  assertValidZone(timezone)
  if (!email)
    throw new ApiError(403, 'sso_no_email', 'The provider gave no email address, and a new account needs one')
  return write(db, async tx => {
    await lockServer(tx)
    const known = await findOwner(tx, person)
    if (known) return known
    // Anyone may have signed up here with this address, so it proves nothing about that account.
    const isTaken = (await findUser(tx, email)) !== undefined
    // An invitation would not help the address's owner. Anyone else needs one to learn that it has an account.
    if (isTaken && person.isEmailVerified) throw unlinked(services, person)
    // Allowed domains already say who may join.
    if (settingsOf(services).allowedDomains.length === 0)
      await spendInvitation(tx, services, invite ? hashRandomSecret(invite) : null)
    if (isTaken) throw unlinked(services, person)
    const username = await pickUsername(tx, person.username ?? email)
    const account = { username, email, timezone, language, theme, passwordHash: NO_PASSWORD }
    const user = await createUser(tx, account, config.defaultPlan, clock.now())
    await addIdentity(tx, user.id, person, clock.now())
    await recordAudit(tx, clock, {
      action: 'account_created',
      by: actorOf({ ip, userId: user.id }),
      details: { method: 'sso' },
    })
    return user
  })
}

function unlinked({ config }: Services, { subject }: Person): ApiError {
  const message = allowsPasswords(config)
    ? 'An account here has this email address. Sign in to it, and link single sign-on under Settings, Security'
    : `An account here has this email address, but has not linked single sign-on. Ask an administrator to link it, and give them this id: ${subject}`
  return new ApiError(409, 'sso_unlinked', message)
}

async function pickUsername(tx: Db, wanted: string): Promise<string> {
  const plain = wanted
    .replace(/@.*/s, '')
    .normalize('NFD')
    .replace(/[^\w.-]/g, '')
    .slice(0, STEM_MAX)
  const stem = Username.safeParse(plain).data ?? 'user'
  for (let number = 1; ; number++) {
    const username = number === 1 ? stem : `${stem}${number}`
    if (await isUsernameFree(tx, username)) return username
  }
}

/** With an administrators' group, the provider decides the role at each sign-in. The last administrator stays one. */
export async function followAdminGroup(
  services: Services,
  user: UserRow,
  { isInAdminGroup }: Person,
): Promise<Role> {
  const role = isInAdminGroup ? 'admin' : 'user'
  if (settingsOf(services).adminGroup === null || role === user.role) return user.role
  if (!isInAdminGroup && (await isLastAdmin(services.db, user.id))) return user.role
  await setRole(services, THE_SERVER, user.id, role)
  return role
}
