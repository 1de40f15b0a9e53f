import { IDLE_TIMEOUT_MINUTES } from '../../../src/shared/limits'
import { locked, snapshot, write } from '../../platform/db/database'
import { prepare } from '../../platform/db/prepare'
import { type Db, toFlag } from '../../platform/db/schema'
import { upsert } from '../../platform/db/upsert'
import { ApiError } from '../../platform/http/errors'
import { createKeyedQueue } from '../../platform/keyed-queue'
import type { Services } from '../../services'
import type { Counting } from '../rule/credits'
import { ContextStore } from './context-store'
import { type Projection, projectionsOf } from './projection'
import type { TimelinesTable } from './tables'

/** The settings that decide what a timeline's totals are. */
export interface Rules extends Counting {
  timezone: string
  dayStartsAtHour: number
}

/** One complete set of a user's totals and sessions. */
export interface Generation extends Rules {
  number: number
}

export interface Rebuild extends Generation {
  /** The generation is complete up to and including this instant. */
  builtUntilMs: number
}

export interface Timeline {
  userId: number
  revision: number
  settledRevision: number
  lastId: number
  liveUntilMs: number | null
  correctedUntilMs: number
  lastHeartbeatMs: number
  blocksUntilMs: number
  hasAgents: boolean
  hasRelay: boolean
  /** 0 is Monday. It is no rule, because totals are kept by day. */
  weekStart: number
  active: Generation
  rebuild: Rebuild | null
  /** As stored. `namingOf()` reads it, and only `saveAliases()` writes it. */
  aliases: string | null
}

export interface LockedTimeline {
  tx: Db
  timeline: Timeline
}

/** A timeline in a transaction, with the helpers for reading and writing its heartbeats. */
export interface OpenTimeline extends LockedTimeline {
  contexts: ContextStore
  projections: Projection[]
}

/** For reading heartbeats in a transaction that holds no lock. */
export function openForReading(tx: Db, timeline: Timeline): OpenTimeline {
  return { tx, timeline, contexts: new ContextStore(tx, timeline), projections: [] }
}

/** Runs `work` on one state of a user's timeline, without the lock. */
export function withSnapshot<Result>(
  db: Db,
  userId: number,
  work: (open: OpenTimeline) => Promise<Result>,
): Promise<Result> {
  return snapshot(db, async tx => work(openForReading(tx, await readTimeline(tx, userId))))
}

export async function createTimeline(tx: Db, userId: number, timezone: string): Promise<void> {
  const active: Generation = {
    number: 1,
    timezone,
    dayStartsAtHour: 0,
    idleTimeoutMinutes: IDLE_TIMEOUT_MINUTES.default,
    countAiActivity: true,
    agentTime: 'separate',
  }
  const timeline: Timeline = {
    userId,
    revision: 0,
    settledRevision: 0,
    lastId: 0,
    liveUntilMs: null,
    correctedUntilMs: 0,
    lastHeartbeatMs: -1,
    blocksUntilMs: 0,
    hasAgents: false,
    hasRelay: false,
    weekStart: 0,
    active,
    rebuild: null,
    aliases: null,
  }
  await tx
    .insertInto('timelines')
    .values({ user_id: userId, ...toColumns(timeline) })
    .execute()
}

export function readTimeline(db: Db, userId: number): Promise<Timeline> {
  return fetchTimeline(db, userId, false)
}

/** Queues each user's writes in process, because waiting for the row lock would tie up pool connections. */
const queue = createKeyedQueue()

/** The only way to change a user's heartbeats, corrections or totals. */
export function withTimeline<Result>(
  { db, features }: Services,
  userId: number,
  work: (open: OpenTimeline) => Promise<Result>,
): Promise<Result> {
  return lockTimeline(db, userId, ({ tx, timeline }) =>
    work({ ...openForReading(tx, timeline), projections: projectionsOf(features) }),
  )
}

/** Runs a transaction that holds the user's lock. What `work` changes in `timeline` is saved with the rest. */
export function lockTimeline<Result>(
  db: Db,
  userId: number,
  work: (locked: LockedTimeline) => Promise<Result>,
): Promise<Result> {
  return queue(db, userId, () =>
    write(db, async tx => {
      const timeline = await fetchTimeline(tx, userId, true)
      const before = JSON.stringify(timeline)
      const result = await work({ tx, timeline })
      if (JSON.stringify(timeline) !== before) {
        await upsert(tx, 'timelines', ['user_id'], [{ user_id: userId, ...toColumns(timeline) }])
      }
      return result
    }),
  )
}

/** What a rebuild lacks if an earlier version began it. */
const OLDER_REBUILD = { dayStartsAtHour: 0 }

const selectTimeline = prepare((db, { userId, isLocked }: { userId: number; isLocked: boolean }) => {
  const query = db.selectFrom('timelines').selectAll().where('user_id', '=', userId)
  return isLocked ? locked(db, query) : query
})

async function fetchTimeline(db: Db, userId: number, isLocked: boolean): Promise<Timeline> {
  const [row] = await selectTimeline(db, { userId, isLocked })
  if (!row) throw new ApiError(401, 'unauthorized', 'The account is gone')
  return {
    userId: row.user_id,
    revision: row.revision,
    settledRevision: row.settled_revision,
    lastId: row.last_id,
    liveUntilMs: row.live_until_ms,
    correctedUntilMs: row.corrected_until_ms,
    lastHeartbeatMs: row.last_heartbeat_ms,
    blocksUntilMs: row.blocks_until_ms,
    hasAgents: row.has_agents === 1,
    hasRelay: row.has_relay === 1,
    weekStart: row.week_start,
    active: {
      number: row.generation,
      timezone: row.timezone,
      dayStartsAtHour: row.day_start_hour,
      idleTimeoutMinutes: row.idle_timeout_minutes,
      countAiActivity: row.count_ai_activity === 1,
      agentTime: row.agent_time,
    },
    rebuild: row.rebuild === null ? null : { ...OLDER_REBUILD, ...(JSON.parse(row.rebuild) as Rebuild) },
    aliases: row.aliases,
  }
}

function toColumns({
  revision,
  settledRevision,
  lastId,
  liveUntilMs,
  correctedUntilMs,
  lastHeartbeatMs,
  blocksUntilMs,
  hasAgents,
  hasRelay,
  weekStart,
  active,
  rebuild,
}: Timeline): Omit<TimelinesTable, 'user_id' | 'aliases'> {
  return {
    revision,
    settled_revision: settledRevision,
    last_id: lastId,
    live_until_ms: liveUntilMs,
    generation: active.number,
    timezone: active.timezone,
    day_start_hour: active.dayStartsAtHour,
    week_start: weekStart,
    idle_timeout_minutes: active.idleTimeoutMinutes,
    count_ai_activity: toFlag(active.countAiActivity),
    agent_time: active.agentTime,
    has_agents: toFlag(hasAgents),
    has_relay: toFlag(hasRelay),
    corrected_until_ms: correctedUntilMs,
    last_heartbeat_ms: lastHeartbeatMs,
    blocks_until_ms: blocksUntilMs,
    rebuild: rebuild && JSON.stringify(rebuild),
  }
}
