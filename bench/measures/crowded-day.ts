import { DAY_MS, dayToDate, SECOND_MS, toInstant } from '../../src/shared/time'
import { milliseconds, report, timed } from '../support/figures'
import { LAST_DAY } from '../support/history'
import { type Server, signUp, upload } from '../support/server'
import { timeRead } from './reads'

const HEARTBEATS = 20_000
const BATCH = 1000

/** A day on which an agent changes project every four seconds. */
export async function measureCrowdedDay(server: Server): Promise<void> {
  const account = await signUp(server, 'crowded')
  const { token, key } = account
  const startMs = LAST_DAY * DAY_MS
  for (let first = 0; first < HEARTBEATS; first += BATCH) {
    const heartbeats = Array.from({ length: BATCH }, (_, index) => ({
      entity: `src/file-${index % 50}.ts`,
      project: `project-${index % 3}`,
      time: startMs / SECOND_MS + (first + index) * 4,
    }))
    await upload(server, key, JSON.stringify(heartbeats))
  }

  const day = await timeRead(server, account, `/timeline?date=${dayToDate(LAST_DAY)}`)
  report('The timeline of a day with 20,000 heartbeats, p95', day, '80 ms')
  const move = { kind: 'move', start: toInstant(startMs), end: toInstant(startMs + DAY_MS), project: 'other' }
  report(
    '  moving all of that day',
    milliseconds(await timed(() => server.call('POST', '/corrections', token, move))),
  )
}
