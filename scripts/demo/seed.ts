import { randomUUID } from 'node:crypto'
import type { Stint } from '../../server/app'
import { createKey } from '../../server/core/accounts/api-keys'
import { hashPassword } from '../../server/core/accounts/passwords'
import { createUser, findUser } from '../../server/core/accounts/users'
import { write } from '../../server/platform/db/database'
import { initServerSetting } from '../../server/platform/db/server-settings'
import { localDay } from '../../server/time/rule/zone'
import { lastHeartbeats } from '../../server/time/timeline/heartbeat-rows'
import { type HeartbeatResponses, MAX_BATCH_ITEMS, type SentHeartbeat } from '../../src/shared/api/heartbeats'
import { API_BASE } from '../../src/shared/routes'
import { DAY_MS, SECOND_MS } from '../../src/shared/time'
import { type DemoAccount, MAIN_ACCOUNT, OTHER_ACCOUNTS } from './accounts'
import { inventDay } from './activity'
import { inventAgentsBeside, inventRunningAgent } from './agents'
import { seedAliases } from './aliases'
import { seedCorrections } from './corrections'
import { seedCustomers } from './customers'
import { seedGoals } from './goals'
import { seedInvoices } from './invoices'
import { seedPosts } from './posts'
import { seedProfiles } from './profiles'
import { seedTeamInvoices } from './team-invoices'
import { seedTeams } from './teams'
import { seedTickets } from './tickets'

const PASSWORD = 'demo-password'
const HISTORY_MS = 365 * DAY_MS
const AGENT_HISTORY_MS = 100 * DAY_MS

/** Makes the demo's accounts if they are missing, and brings their activity up to now. */
export async function seedDemo(stint: Stint): Promise<void> {
  console.log('Bringing the demo data up to date…')
  for (const account of [MAIN_ACCOUNT, ...OTHER_ACCOUNTS]) {
    await uploadActivity(stint, account, await ensureUser(stint, account))
  }
  await seedAliases(stint)
  await seedCorrections(stint)
  await seedCustomers(stint)
  await seedTickets(stint)
  await seedGoals(stint)
  await seedTeams(stint)
  await seedInvoices(stint)
  await seedTeamInvoices(stint)
  await seedProfiles(stint)
  await seedPosts(stint)
  const credentials = { identifier: MAIN_ACCOUNT.username, password: PASSWORD }
  await initServerSetting(stint.services.db, 'demo_account', JSON.stringify(credentials))
  console.log(`Sign in as ${credentials.identifier} with the password ${credentials.password}`)
}

async function ensureUser({ services }: Stint, account: DemoAccount): Promise<number> {
  const { username, timezone } = account
  const existing = await findUser(services.db, username)
  if (existing) return existing.id
  const passwordHash = await hashPassword(account === MAIN_ACCOUNT ? PASSWORD : randomUUID())
  const details = {
    username,
    email: `${username}@example.com`,
    passwordHash,
    timezone,
    language: 'en' as const,
  }
  const createdMs = services.clock.now() - HISTORY_MS
  return (await write(services.db, tx => createUser(tx, details, 'PRO', createdMs))).id
}

/** Through the route that editors use, with a key that lasts only as long as the upload. */
async function uploadActivity({ app, services }: Stint, account: DemoAccount, userId: number): Promise<void> {
  const { db, clock } = services
  const nowMs = clock.now()
  const sinceMs = (await lastHeartbeats(db, userId))[0]?.time_ms ?? nowMs - HISTORY_MS
  const { id, key } = await createKey(services, userId, 'Demo data')

  async function send(machine: string, heartbeats: SentHeartbeat[]): Promise<void> {
    const response = await app.inject({
      method: 'POST',
      url: `${API_BASE}/users/current/heartbeats.bulk`,
      headers: { authorization: `Bearer ${key}`, 'x-machine-name': machine },
      payload: heartbeats.filter(({ time }) => time * SECOND_MS <= nowMs),
    })
    if (
      response.statusCode !== 202 ||
      response.json<HeartbeatResponses>().responses.some(([, status]) => status !== 201)
    ) {
      throw new Error(`The demo's heartbeats were refused: ${response.body.slice(0, 500)}`)
    }
  }

  let batch: { machine: string; heartbeats: SentHeartbeat[] } = { machine: '', heartbeats: [] }
  for (let day = localDay(account, sinceMs); day <= localDay(account, nowMs); day++) {
    const { machine, heartbeats, works } = inventDay(account, day)
    for (const work of works) {
      if (account === MAIN_ACCOUNT && work.startMs > nowMs - AGENT_HISTORY_MS)
        heartbeats.push(...inventAgentsBeside(account, machine, work))
    }
    if (machine.name !== batch.machine || batch.heartbeats.length + heartbeats.length > MAX_BATCH_ITEMS) {
      await send(batch.machine, batch.heartbeats)
      batch = { machine: machine.name, heartbeats: [] }
    }
    batch.heartbeats.push(...heartbeats)
  }
  await send(batch.machine, batch.heartbeats)
  if (account === MAIN_ACCOUNT)
    await send(account.machines[0]?.name ?? '', inventRunningAgent(account, nowMs))
  await db.deleteFrom('api_keys').where('id', '=', id).execute()
}
