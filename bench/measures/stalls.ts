import { setTimeout } from 'node:timers/promises'
import { milliseconds, p95, report, timed } from '../support/figures'
import { heartbeatNow } from '../support/history'
import { type Account, PASSWORD, type Server, upload } from '../support/server'

/** What another user's uploads wait for while the heavy user does long work. It ends with that user's deletion. */
export async function measureStalls(server: Server, heavy: Account, other: Account): Promise<void> {
  const signIn = (): Promise<unknown> =>
    server.call('POST', '/user/signin', '', { identifier: 'heavy', password: PASSWORD })
  const works: Record<string, () => Promise<unknown>> = {
    'a change of zone': () => server.call('PUT', '/user/settings', heavy.token, { timezone: 'Asia/Tokyo' }),
    'an export': () => discardExport(server, heavy),
    '40 sign-ins, four at once': async () => {
      for (let count = 0; count < 10; count++) await Promise.all(Array.from({ length: 4 }, signIn))
    },
    "the account's deletion": () => server.send('DELETE', '/user/account', heavy.token),
  }
  for (const [name, work] of Object.entries(works)) await measureStall(server, other, name, work)
}

/** Joining so large a body would stall this process, and count as the other user's wait. */
async function discardExport({ origin }: Server, { token }: Account): Promise<void> {
  const { ok, status, body } = await fetch(`${origin}/api/v1/user/export`, {
    headers: { authorization: `Bearer ${token}` },
  })
  if (!ok) throw new Error(`The export answered ${status}`)
  await body?.pipeTo(new WritableStream())
}

/** Uploads for `other` again and again while `work` runs, and reports how long those uploads took. */
export async function measureStall(
  server: Server,
  other: Account,
  name: string,
  work: () => Promise<unknown>,
): Promise<void> {
  const state = { isRunning: true }
  const running = timed(work).finally(() => (state.isRunning = false))
  const waits: number[] = []
  while (state.isRunning) {
    const body = heartbeatNow()
    waits.push(await timed(() => upload(server, other.key, body)))
    await setTimeout(10)
  }
  const seconds = ((await running) / 1000).toFixed(2)
  report(
    `Another's upload during ${name} (${seconds} s)`,
    `p95 ${milliseconds(p95(waits))}, longest ${milliseconds(Math.max(...waits))}`,
  )
}
