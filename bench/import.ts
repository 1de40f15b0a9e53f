// npm run bench:import [-- COUNT]: imports made-up heartbeats through the built server, on SQLite.
import { createWriteStream, mkdtempSync, openAsBlob, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { setTimeout } from 'node:timers/promises'
import { createGzip } from 'node:zlib'
import type { Import } from '../src/shared/api/imports'
import { milliseconds, p95, report, timed } from './support/figures'
import { heartbeatNow } from './support/history'
import { BUILT_SERVER, signUp, startServer, upload } from './support/server'

const COUNT = Number(process.argv[2] ?? 1_000_000)
const PER_DAY = 550
const DAY_SECONDS = 86_400

/** WakaTime's heartbeats dump: five years for a million, in three projects and about forty files a day. */
function* dump(): Generator<string> {
  const days = Math.ceil(COUNT / PER_DAY)
  const firstDay = Math.floor(Date.now() / 1000 / DAY_SECONDS) - days - 1
  yield '{"user":{"timezone":"UTC","timeout":15},"range":{},"days":['
  for (let day = 0; day < days; day++) {
    const midnight = (firstDay + day) * DAY_SECONDS
    const heartbeats = Array.from({ length: Math.min(PER_DAY, COUNT - day * PER_DAY) }, (_, index) => {
      const project = `project-${(day + Math.floor(index / 200)) % 20}`
      return {
        entity: `/home/dev/${project}/src/file-${(day + Math.floor(index / 14)) % 150}.ts`,
        time: midnight + 8 * 3600 + index * 55.123,
        type: 'file',
        category: 'coding',
        project,
        branch: 'main',
        language: 'TypeScript',
        is_write: index % 5 === 0,
        lines: 200,
        lineno: index % 200,
      }
    })
    const date = new Date(midnight * 1000).toISOString().slice(0, 10)
    yield (day > 0 ? ',' : '') + JSON.stringify({ date, heartbeats })
  }
  yield ']}'
}

const folder = mkdtempSync(join(tmpdir(), 'stint-bench-'))
const file = join(folder, 'dump.json.gz')
await pipeline(dump(), createGzip(), createWriteStream(file))

const server = await startServer(BUILT_SERVER, { STINT_DATA_DIR: folder })

async function sendFile(token: string): Promise<Import> {
  const body = new FormData()
  body.set('file', await openAsBlob(file), 'dump.json.gz')
  const headers = { authorization: `Bearer ${token}` }
  const response = await fetch(`${server.origin}/api/v1/imports`, { method: 'POST', headers, body })
  if (!response.ok) throw new Error(`The upload was answered ${response.status}: ${await response.text()}`)
  return ((await response.json()) as { data: Import }).data
}

try {
  const [mover, other] = [await signUp(server, 'mover'), await signUp(server, 'other')]
  const requests = [
    () => server.call('GET', '/coding-stats/stats', other.token),
    () => upload(server, other.key, heartbeatNow()),
  ]

  const startMs = performance.now()
  let result = await sendFile(mover.token)
  const waits: number[] = []
  // Sampled, for the systems that keep no peak.
  let peakMegabytes = 0
  while (result.status === 'running') {
    for (const request of requests) {
      await setTimeout(50)
      waits.push(await timed(request))
    }
    peakMegabytes = Math.max(peakMegabytes, server.residentMegabytes('peak'))
    result = (await server.call<{ data: Import }>('GET', `/imports/${result.id}`, mover.token)).data
  }
  if (result.stored !== COUNT) throw new Error(`The import ${result.status}: ${result.message}`)
  console.log(result.message)
  report('Time', `${((performance.now() - startMs) / 1000).toFixed(1)} s`, '60 s for a million')
  report('Peak resident memory', `${peakMegabytes} MB`, '300 MB')
  report(`Another user's ${waits.length} requests, p95`, milliseconds(p95(waits)), '100 ms')
} finally {
  await server.stop()
  rmSync(folder, { recursive: true, force: true })
}
