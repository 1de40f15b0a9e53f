import { text } from '../../../src/shared/api/envelope'
import type { Role } from '../../../src/shared/choices'
import { setRole } from '../../core/accounts/roles'
import { revokeTokensWith } from '../../core/accounts/tokens'
import { COMMAND_LINE } from '../../core/audit/record'
import { linkIdentity } from '../../features/sso/accounts'
import { readIssuer } from '../../features/sso/provider'
import { removeSecondFactor } from '../admin/recovery'
import { resumeAccount, suspendAccount } from '../admin/suspension'
import { readWaitingTeams } from '../admin/teams'
import { checked } from './input'
import { requireUser, type Setup, withServices } from './offline-services'
import { print } from './terminal'

/** OpenID Connect allows no longer subject. */
const Subject = text(255).trim().min(1)

export function setRoleCommand(config: Setup, name: string, role: Role): Promise<void> {
  return withServices(config, async services => {
    const { id, username, suspended_ms } = await requireUser(services, name)
    await setRole(services, COMMAND_LINE, id, role)
    print(`${username} is ${role === 'admin' ? 'an administrator' : 'an ordinary user'}.`)
    if (suspended_ms !== null) print('The account is suspended, and cannot sign in until it is resumed.')
  })
}

export function suspendCommand(config: Setup, name: string): Promise<void> {
  return withServices(config, async services => {
    const { id, username } = await requireUser(services, name)
    const hasChanged = await suspendAccount(services, COMMAND_LINE, id)
    print(
      hasChanged
        ? `Suspended ${username}. The account's hours are kept.`
        : `${username} was already suspended.`,
    )
    const teams = await readWaitingTeams(services.db, id)
    for (const { name } of teams) print(`${username} owns the team "${name}".`)
    if (teams.length > 0)
      print('Nobody can manage or bill such a team until you hand it over: Admin, Users, then this account.')
  })
}

export function resumeCommand(config: Setup, name: string): Promise<void> {
  return withServices(config, async services => {
    const { id, username } = await requireUser(services, name)
    const hasChanged = await resumeAccount(services, COMMAND_LINE, id)
    print(
      hasChanged
        ? `Resumed ${username}. The account's API keys work again.`
        : `${username} was not suspended.`,
    )
  })
}

export function clearSecondFactorCommand(config: Setup, name: string): Promise<void> {
  return withServices(config, async services => {
    const { id, username } = await requireUser(services, name)
    await removeSecondFactor(services, COMMAND_LINE, id)
    print(`${username} has no second factor now, and is signed out everywhere.`)
  })
}

/** Also signs the account out, because an earlier identity may hold a sign-in. */
export function linkSsoCommand(config: Setup, name: string, given: string): Promise<void> {
  const subject = checked('Subject', Subject, given)
  return withServices(config, async services => {
    const { id, username } = await requireUser(services, name)
    const identity = { issuer: await readIssuer(services), subject, email: null }
    await revokeTokensWith(services, { userId: id }, tx =>
      linkIdentity({ ...services, db: tx }, COMMAND_LINE, id, identity),
    )
    print(`${username} is linked to ${subject} at ${identity.issuer}, and is signed out everywhere.`)
  })
}
