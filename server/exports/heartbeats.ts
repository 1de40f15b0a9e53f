import { z } from 'zod'
import { text } from '../../src/shared/api/envelope'
import { NAME_MAX } from '../../src/shared/limits'
import { SECOND_MS } from '../../src/shared/time'
import { snapshot } from '../db/database'
import { FUTURE_LIMIT_MS, readImportedItem } from '../heartbeats/read-item'
import type { Context } from '../time-rule/context'
import { hashInHex, type Heartbeat, toMarker } from '../time-rule/heartbeat'
import { loadStretch, timeAhead } from '../timeline/heartbeat-rows'
import { PAGE_SIZE } from '../timeline/rewrite'
import { openForReading, readTimeline } from '../timeline/timeline'
import { checked, type Owner, type Section } from './format'

const isWholeSecond = z.boolean().default(false)

/** The rest of the line is what a plugin sends, and is checked as that. */
const HeartbeatLine = z.looseObject({ machine: text(NAME_MAX).nullish(), is_whole_second: isWholeSecond })

export const MarkerLine = z.object({
  time: z.number().min(0),
  hash: z.string().regex(/^[\da-f]{16}$/),
  is_ai: z.boolean().default(false),
  is_whole_second: isWholeSecond,
})

const restoreHeartbeat = checked(HeartbeatLine, ({ services }, item) => {
  const sender = { userAgent: null, machine: item.machine?.toWellFormed() ?? null }
  return readImportedItem({ item, sender, isWholeSecond: item.is_whole_second }, services.clock.now())
})

/** Returns the marker, or why it is refused. */
export function readMarker(
  { time, hash, is_ai: isAi, is_whole_second }: z.infer<typeof MarkerLine>,
  nowMs: number,
): Heartbeat | string {
  const timeMs = Math.round(time * SECOND_MS)
  if (timeMs > nowMs + FUTURE_LIMIT_MS) return 'time is more than an hour in the future'
  const half = (start: number): number => Number.parseInt(hash.slice(start, start + 8), 16) | 0
  const isWhole = is_whole_second && timeMs % SECOND_MS === 0
  return toMarker({ timeMs, hashHigh: half(0), hashLow: half(8), isWholeSecond: isWhole, isAi })
}

const restoreMarker = checked(MarkerLine, ({ services }, line) => readMarker(line, services.clock.now()))

/** Writes the markers too, each in its place on the timeline. */
export const HEARTBEATS: Section = { kind: 'heartbeat', pages: timelinePages, restore: restoreHeartbeat }
export const MARKERS: Section = { kind: 'marker', restore: restoreMarker }

async function* timelinePages({ services, userId }: Owner): AsyncGenerator<object[]> {
  for (let afterMs = -1; afterMs < Number.MAX_SAFE_INTEGER;) {
    const startMs = afterMs + 1
    const { endMs, stretch } = await snapshot(services.db, async tx => {
      const timeline = await readTimeline(tx, userId)
      const endMs = (await timeAhead(tx, userId, startMs - 1, PAGE_SIZE)) ?? Number.MAX_SAFE_INTEGER
      return { endMs, stretch: await loadStretch(openForReading(tx, timeline), { startMs, endMs }) }
    })
    yield stretch.filter(({ timeMs }) => timeMs >= startMs && timeMs <= endMs).map(toLine)
    afterMs = endMs
  }
}

/** What is undefined is left out of the line. */
function toLine(heartbeat: Heartbeat): object {
  const { timeMs, sent } = heartbeat
  const when = { time: timeMs / SECOND_MS, is_whole_second: heartbeat.isWholeSecond || undefined }
  if (sent) return { ...when, ...asSent(heartbeat, sent) }
  return { kind: MARKERS.kind, ...when, hash: hashInHex(heartbeat), is_ai: heartbeat.isAi || undefined }
}

function asSent({ isWrite, readings }: Heartbeat, sent: Context): object {
  return {
    entity: sent.entity,
    type: sent.type,
    category: sent.category,
    is_write: isWrite,
    project: sent.project ?? undefined,
    project_root_count: sent.rootDepth ?? undefined,
    branch: sent.branch ?? undefined,
    language: sent.language ?? undefined,
    dependencies: sent.dependencies === null ? undefined : (JSON.parse(sent.dependencies) as string[]),
    user_agent: sent.userAgent ?? undefined,
    machine: sent.machine ?? undefined,
    line_additions: readings.lineAdditions ?? undefined,
    line_deletions: readings.lineDeletions ?? undefined,
    human_line_changes: readings.humanLineChanges ?? undefined,
    ai_line_changes: readings.aiLineChanges ?? undefined,
    characters_typed: readings.charactersTyped ?? undefined,
    lines: readings.lines ?? undefined,
    lineno: readings.lineNumber ?? undefined,
    cursorpos: readings.cursorPosition ?? undefined,
    ...(readings.aiUsage !== null && (JSON.parse(readings.aiUsage) as object)),
  }
}
