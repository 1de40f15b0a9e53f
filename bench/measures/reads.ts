import { milliseconds, p95, report, timed } from '../support/figures'
import { heartbeatNow, lateHeartbeat } from '../support/history'
import { type Account, type Server, upload } from '../support/server'

const SAMPLES = 200
/** Not counted: the server's code is still being compiled. */
const WARM_UPS = 20
const STATS = '/coding-stats/stats?period='

/** Each read follows a write, so that none can be answered from the one before. */
export async function timeRead(
  server: Server,
  { token, key }: Account,
  path: string,
  write = heartbeatNow,
): Promise<string> {
  const samples: number[] = []
  for (let count = 0; count < WARM_UPS + SAMPLES; count++) {
    await upload(server, key, write())
    samples.push(await timed(() => server.send('GET', path, token)))
  }
  const [first = NaN] = samples.splice(0, WARM_UPS)
  return `${milliseconds(p95(samples))}, and ${milliseconds(first)} the first time`
}

export async function measureReads(server: Server, heavy: Account, light: Account): Promise<void> {
  report('Stats for 30 days, p95', await timeRead(server, heavy, `${STATS}30days`), '8 ms')
  report('  with a tenth of the history', await timeRead(server, light, `${STATS}30days`), 'the same')
  report('Stats for a year, p95', await timeRead(server, heavy, `${STATS}yearly`), '20 ms')
  report(
    'Stats for all time in one project, p95',
    await timeRead(server, heavy, `${STATS}all&project=project-7`),
    '20 ms',
  )
  report('Stats for all time, p95', await timeRead(server, heavy, `${STATS}all`), '50 ms')
  report('  each after a change to an old day', await timeRead(server, heavy, `${STATS}all`, lateHeartbeat))
  report('The list of projects, p95', await timeRead(server, heavy, '/projects'))
}
