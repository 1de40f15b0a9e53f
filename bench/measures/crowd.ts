import { setTimeout } from 'node:timers/promises'
import { io, type Socket } from 'socket.io-client'
import { createKey } from '../../server/core/accounts/api-keys'
import { signIn } from '../../server/core/accounts/start-sign-in'
import { createUser, type UserRow } from '../../server/core/accounts/users'
import { refreshScores } from '../../server/features/leaderboard/scores'
import { write } from '../../server/platform/db/database'
import { upsert } from '../../server/platform/db/upsert'
import type { Services } from '../../server/services'
import type { LeaderboardPage } from '../../src/shared/api/leaderboard'
import { milliseconds, p95, report, timed } from '../support/figures'
import { heartbeatNow, LAST_DAY } from '../support/history'
import { type Account, type Server, upload } from '../support/server'

const USERS = 10_000
const SOCKETS = 1000
const UPLOADS_PER_SECOND = 100
const LANGUAGES = ['typescript', 'python', 'go', 'rust', 'java', 'css', 'markdown']

/** Ranked users, written straight to the database, as signing up would hash 10,000 passwords. Some get credentials. */
export async function makeCrowd(services: Services): Promise<Account[]> {
  const users: UserRow[] = []
  while (users.length < USERS) {
    await write(services.db, async tx => {
      for (let count = 0; count < 100; count++) {
        const username = `member${users.length}`
        const account = { username, email: `${username}@example.com`, passwordHash: '', timezone: 'UTC' }
        const user = await createUser(tx, { ...account, language: 'en' }, 'PRO', Date.now())
        const days = Array.from({ length: 30 }, (_, ago) => ({
          user_id: user.id,
          day: LAST_DAY - ago,
          language_key: LANGUAGES[(user.id + (ago % 3)) % LANGUAGES.length] ?? '',
          duration_ms: 60_000 * (1 + ((user.id * 7919 + ago * ago * 31) % 480)),
        }))
        await upsert(tx, 'leaderboard_days', ['user_id', 'day', 'language_key'], days)
        await upsert(tx, 'leaderboard_due', ['user_id'], [{ user_id: user.id, day: 0 }])
        users.push(user)
      }
    })
  }
  while ((await refreshScores(services)) > 0);

  const accounts: Account[] = []
  for (const user of users.slice(0, SOCKETS)) {
    accounts.push({
      token: (await signIn(services, user)).token,
      key: (await createKey(services, user.id, 'Bench')).key,
    })
  }
  return accounts
}

export async function measureLeaderboard(server: Server, crowd: Account[]): Promise<void> {
  const samples: number[] = []
  for (let count = 0; count < 200; count++) {
    await upload(server, crowd[count % 10]?.key ?? '', heartbeatNow())
    const path = `/leaderboard?range=${count % 2 ? 'weekly' : 'global'}&page=${count % 3 ? 1 : 100}`
    samples.push(
      await timed(async () => {
        if ((await server.call<LeaderboardPage>('GET', path, '')).total < USERS)
          throw new Error('Users are missing')
      }),
    )
  }
  report('Leaderboard with 10,000 users, p95', milliseconds(p95(samples)), '50 ms')
}

/** Each user has a socket and sends two heartbeats. They go out at a steady rate, without waiting for answers. */
export async function measureSockets(server: Server, crowd: Account[]): Promise<void> {
  const members: (Account & { socket: Socket })[] = []
  try {
    for (const account of crowd) {
      const socket = io(server.origin, {
        auth: { token: account.token },
        transports: ['websocket'],
        forceNew: true,
      })
      members.push({ ...account, socket })
      await new Promise<void>((resolve, reject) => socket.on('connect', resolve).on('connect_error', reject))
    }
    const samples: Promise<number>[] = []
    for (const { key, socket } of [...members, ...members]) {
      const body = heartbeatNow()
      const told = new Promise(resolve => socket.once('codingUpdate', resolve))
      samples.push(timed(() => Promise.race([told, upload(server, key, body).then(() => told)])))
      await setTimeout(1000 / UPLOADS_PER_SECOND)
    }
    report(
      'Heartbeat to socket event, 1,000 sockets open, p95',
      milliseconds(p95(await Promise.all(samples))),
      '100 ms',
    )
  } finally {
    for (const { socket } of members) socket.close()
    // Closing them keeps both processes busy, which the next measure would count as its own wait.
    await setTimeout(2000)
  }
}
