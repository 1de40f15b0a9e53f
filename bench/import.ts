// npm run bench:import [-- COUNT]: imports made-up heartbeats through the built server, on SQLite.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createWriteStream, mkdtempSync, openAsBlob, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { setTimeout } from 'node:timers/promises'
import { createGzip } from 'node:zlib'
import type { Import } from '../src/shared/api/imports'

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

const env = { PORT: '0', STINT_DATA_DIR: folder, STINT_RATE_LIMITS: 'off', STINT_LOG_LEVEL: 'error' }
const server = spawn(process.execPath, ['dist/server.js'], { env, stdio: ['ignore', 'pipe', 'inherit'] })
const origin = /running at (\S+)/.exec(String(await once(server.stdout, 'data')))?.[1] ?? ''

async function call<Answer>(path: string, token: string, body?: object): Promise<Answer> {
  const isForm = body instanceof FormData
  const response = await fetch(`${origin}/api/v1${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}`, ...(!isForm && { 'content-type': 'application/json' }) },
    body: isForm ? body : JSON.stringify(body),
  })
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`)
  return (await response.json()) as Answer
}

async function signUp(username: string): Promise<string> {
  const account = { username, email: `${username}@example.com`, password: 'benchmark' }
  return (await call<{ token: string }>('/user/signup', '', account)).token
}

/** Linux keeps the true peak. Elsewhere this is the present size, so it is sampled. */
function residentKilobytes(): number {
  const pid = String(server.pid)
  if (process.platform !== 'linux') return Number(execFileSync('ps', ['-o', 'rss=', '-p', pid]))
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])
}

try {
  const [mover, other] = [await signUp('mover'), await signUp('other')]
  const { key } = (await call<{ data: { key: string } }>('/user/api-keys', other, { name: 'Bench' })).data
  const requests = [
    () => call('/coding-stats/stats', other),
    () => call('/users/current/heartbeats.bulk', key, [{ entity: 'a.ts', time: Date.now() / 1000 }]),
  ]
  const form = new FormData()
  form.set('file', await openAsBlob(file), 'dump.json.gz')

  const startMs = performance.now()
  let result = (await call<{ data: Import }>('/imports', mover, form)).data
  const waits: number[] = []
  let peakKilobytes = 0
  while (result.status === 'running') {
    for (const request of requests) {
      await setTimeout(50)
      const sentMs = performance.now()
      await request()
      waits.push(performance.now() - sentMs)
    }
    peakKilobytes = Math.max(peakKilobytes, residentKilobytes())
    result = (await call<{ data: Import }>(`/imports/${result.id}`, mover)).data
  }
  if (result.stored !== COUNT) throw new Error(`The import ${result.status}: ${result.message}`)
  const p95 = waits.sort((a, b) => a - b)[Math.floor(waits.length * 0.95)] ?? 0
  console.log(result.message)
  console.log(`Time: ${((performance.now() - startMs) / 1000).toFixed(1)} s (target for a million: 60)`)
  console.log(`Peak resident memory: ${Math.round(peakKilobytes / 1024)} MB (target: 300)`)
  console.log(`Another user's p95: ${Math.round(p95)} ms over ${waits.length} requests (target: 100)`)
} finally {
  server.kill()
  await once(server, 'close')
  rmSync(folder, { recursive: true, force: true })
}
