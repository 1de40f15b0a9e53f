import { Readable } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import type { FastifyReply } from 'fastify'
import type { Day } from '../../../src/shared/time'
import { snapshot } from '../../db/database'
import type { Db } from '../../db/schema'
import type { Heartbeat } from '../../time-rule/heartbeat'
import type { Span } from '../../time-rule/sessions'
import { startOfDay } from '../../time-rule/zone'
import { loadStretch, timeAhead } from '../../timeline/heartbeat-rows'
import { openForReading, type OpenTimeline, type Timeline } from '../../timeline/timeline'

const PAGE_SIZE = 500
const CHUNK_LENGTH = 64 * 1024

export interface DayPage extends OpenTimeline {
  /** The milliseconds that this page covers. Pages leave none out and share none. */
  span: Span
  /** The span's heartbeats, markers among them, and a neighbour on each side. */
  stretch: Heartbeat[]
}

/** A day can hold any number of heartbeats, so it is read in pages that other requests can pass between. */
export async function* readDayInPages<Item>(
  db: Db,
  timeline: Timeline,
  { day, timezone }: { day: Day; timezone: string },
  read: (page: DayPage) => Item[] | Promise<Item[]>,
): AsyncGenerator<Item> {
  const lastMs = startOfDay(timezone, day + 1) - 1
  for (let startMs = startOfDay(timezone, day); startMs <= lastMs;) {
    const { endMs, items } = await snapshot(db, async tx => {
      const endMs = Math.min((await timeAhead(tx, timeline.userId, startMs, PAGE_SIZE)) ?? lastMs, lastMs)
      const open = openForReading(tx, timeline)
      const span = { startMs, endMs }
      return { endMs, items: await read({ ...open, span, stretch: await loadStretch(open, span) }) }
    })
    yield* items
    startMs = endMs + 1
    await setImmediate()
  }
}

/** Streams `{...facts, data: [...items]}`. Importers ask for a day once, so it must come whole, and not in pages. */
export async function sendList(
  reply: FastifyReply,
  facts: object,
  items: AsyncIterable<object>,
): Promise<never> {
  async function* chunks(): AsyncGenerator<string> {
    let chunk = JSON.stringify({ ...facts, data: [] }).slice(0, -']}'.length)
    let separator = ''
    for await (const item of items) {
      chunk += separator + JSON.stringify(item)
      separator = ','
      if (chunk.length < CHUNK_LENGTH) continue
      yield chunk
      chunk = ''
    }
    yield `${chunk}]}`
  }
  const body = Readable.from(chunks(), { objectMode: false })
  return reply.type('application/json; charset=utf-8').send(body)
}
