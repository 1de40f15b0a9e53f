import { Email, Username } from '../../../src/shared/api/accounts'
import type { Locale, PlanType } from '../../../src/shared/choices'
import { toInstant } from '../../../src/shared/time'
import { overridePassword } from '../../core/accounts/password-reset'
import { allowsPasswords, hashPassword } from '../../core/accounts/passwords'
import { assertDispensable } from '../../core/accounts/roles'
import { assertValidZone } from '../../core/accounts/timezone'
import { revokeTokensWith } from '../../core/accounts/tokens'
import {
  assertUnclaimed,
  createUser,
  type NewAccount,
  readUser,
  type UserRow,
} from '../../core/accounts/users'
import { COMMAND_LINE, recordAudit } from '../../core/audit/record'
import { closeAccount } from '../../features/erasure/account'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { setPlan } from '../admin/plans'
import { checked, obtainPassword } from './input'
import { placeOfData, requireUser, type Setup, withServices } from './offline-services'
import { ask, print, withProgress, warn } from './terminal'

export interface PasswordOptions {
  generatePassword?: boolean
}

export interface NewUserOptions extends PasswordOptions {
  timezone: string
  language: Locale
}

type Listed = Pick<UserRow, 'id' | 'username' | 'email' | 'plan' | 'created_ms' | 'role' | 'suspended_ms'> & {
  timezone: string
}

/** A closed account has no timeline, so it is left out. */
export function listAccounts(db: Db): Promise<Listed[]> {
  return db
    .selectFrom('users')
    .innerJoin('timelines', 'timelines.user_id', 'users.id')
    .select(['id', 'username', 'email', 'plan', 'timezone', 'created_ms', 'role', 'suspended_ms'])
    .orderBy('id')
    .execute()
}

export function listUsersCommand(config: Setup, asJson: boolean): Promise<void> {
  return withServices(config, async ({ db }) => {
    const users = (await listAccounts(db)).map(({ id, created_ms, role, suspended_ms, ...user }) => ({
      id: String(id),
      ...user,
      createdAt: toInstant(created_ms),
      role,
      status: suspended_ms === null ? 'active' : 'suspended',
    }))
    if (asJson) for (const user of users) print(JSON.stringify(user))
    else if (users.length === 0) print(`There are no accounts in ${placeOfData(config)}.`)
    else
      printTable([
        ['ID', 'USERNAME', 'EMAIL', 'PLAN', 'ZONE', 'CREATED', 'ROLE', 'STATUS'],
        ...users.map(Object.values<string>),
      ])
  })
}

function printTable(rows: string[][]): void {
  const widths = rows.reduce<number[]>(
    (widest, row) => row.map((cell, column) => Math.max(cell.length, widest[column] ?? 0)),
    [],
  )
  for (const row of rows) {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0))
    print(cells.join('  ').trimEnd())
  }
}

export function createUserCommand(
  config: Setup,
  given: Pick<NewAccount, 'username' | 'email'>,
  { timezone, language, generatePassword }: NewUserOptions,
): Promise<void> {
  const username = checked('Username', Username, given.username)
  const email = checked('Email', Email, given.email)
  assertValidZone(timezone)
  return withServices(
    config,
    async ({ db, clock }) => {
      await assertUnclaimed(db, { username, email })
      const password = await obtainPassword(generatePassword)
      const account = { username, email, timezone, language, passwordHash: await hashPassword(password) }
      const { role } = await write(db, async tx => {
        const user = await createUser(tx, account, config.defaultPlan, clock.now())
        await recordAudit(tx, clock, { action: 'account_created', by: COMMAND_LINE, userId: user.id })
        return user
      })
      print(`Created ${username} in ${placeOfData(config)}.`)
      if (role === 'admin') print('As the first account, it is an administrator.')
      reportPassword(config, password, generatePassword)
    },
    { mayBeNew: true },
  )
}

export function resetPasswordCommand(
  config: Setup,
  name: string,
  { generatePassword }: PasswordOptions,
): Promise<void> {
  return withServices(config, async services => {
    const { id, username } = await requireUser(services, name)
    const password = await obtainPassword(generatePassword)
    const passwordHash = await hashPassword(password)
    await revokeTokensWith(services, { userId: id }, async tx => {
      if (!(await overridePassword(tx, await readUser(tx, id), passwordHash)))
        throw new Error(`The password of ${username} was changed at the same moment. Try again`)
      await recordAudit(tx, services.clock, { action: 'password_reset', by: COMMAND_LINE, userId: id })
    })
    print(`${username} has a new password, and is signed out everywhere.`)
    reportPassword(config, password, generatePassword)
  })
}

function reportPassword(config: Setup, password: string, isGenerated = false): void {
  if (isGenerated) print(`Password: ${password}`)
  if (!allowsPasswords(config))
    warn('STINT_PASSWORDS is off, so this password signs nobody in until you switch it on.')
}

export function setPlanCommand(config: Setup, name: string, plan: PlanType): Promise<void> {
  return withServices(config, async services => {
    const { id, username } = await requireUser(services, name)
    await setPlan(services, COMMAND_LINE, id, plan)
    print(`${username} has the ${plan} plan.`)
  })
}

export function deleteUserCommand(config: Setup, name: string, isConfirmed: boolean): Promise<void> {
  return withServices(config, async services => {
    const user = await requireUser(services, name)
    await assertDispensable(services.db, user.id)
    if (!isConfirmed) await confirmDeletion(user)
    const erasing = await closeAccount(services, user, COMMAND_LINE)
    await withProgress(show => {
      show(`Erasing ${user.username}`)
      return services.tasks.finish(erasing)
    })
    print(`Deleted ${user.username}.`)
  })
}

async function confirmDeletion({ username, email }: UserRow): Promise<void> {
  const warning = `This erases ${username} (${email}) and all of its history for good.`
  if (!process.stdin.isTTY) throw new Error(`${warning} Add --yes to confirm`)
  console.error(warning)
  const answer = await ask('Type the username to confirm: ')
  if (answer.trim() !== username) throw new Error('That is not the username. Nothing was deleted')
}
