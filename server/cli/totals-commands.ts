import type { UserRow } from '../accounts/users'
import type { Config } from '../config'
import type { Services } from '../services'
import { rebuildTimeline } from '../timeline/rebuild'
import { verifyTimeline } from '../timeline/verify'
import { requireUser, withServices } from './offline-services'
import { counted, percent, print, withProgress } from './terminal'
import { listAccounts } from './user-commands'

export function verifyCommand(config: Config, name?: string): Promise<void> {
  return withServices(config, async services => {
    let unsound = 0
    const accounts = await forEachAccount(services, name, 'Verifying', async ({ id, username }) => {
      const differences = await verifyTimeline(services.db, id)
      for (const difference of differences) print(`${username}: ${difference}`)
      if (differences.length > 0) unsound++
    })
    if (unsound > 0) {
      throw new Error(`The totals differ from the heartbeats in ${unsound} of ${accounts}. Run stint rebuild`)
    }
    print(`The totals match the heartbeats in ${accounts}.`)
  })
}

export function rebuildCommand(config: Config, name?: string): Promise<void> {
  return withServices(config, async services => {
    const accounts = await forEachAccount(services, name, 'Rebuilding', ({ id }) =>
      rebuildTimeline(services, id),
    )
    print(`Rebuilt the totals of ${accounts}.`)
  })
}

/** One account's fault does not stop the rest. Resolves with their number, in words. */
async function forEachAccount(
  services: Services,
  name: string | undefined,
  doing: string,
  work: (user: Pick<UserRow, 'id' | 'username'>) => Promise<void>,
): Promise<string> {
  const users = name === undefined ? await listAccounts(services.db) : [await requireUser(services, name)]
  const faults: string[] = []
  await withProgress(async show => {
    for (const [index, user] of users.entries()) {
      show(`${percent(index, users.length)}  ${doing} ${user.username}`)
      await work(user).catch((error: unknown) => faults.push(`${user.username}: ${(error as Error).message}`))
    }
  })
  const accounts = counted(users.length, 'account')
  if (faults.length > 0)
    throw new Error(`${doing} failed for ${faults.length} of ${accounts}\n${faults.join('\n')}`)
  return accounts
}
