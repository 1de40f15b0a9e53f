import { z } from 'zod'
import { DIMENSIONS } from '../choices'
import { Instant, Milliseconds } from './envelope'

export const Revision = z.int().describe("Rises by one with each change to the user's figures.")

const SessionTotals = z.object({
  startedAt: Instant,
  duration: Milliseconds,
  linesChanged: z.int(),
  charactersTyped: z.int(),
})

/** The newest heartbeat, and the totals so far of the session that it belongs to. */
export const LiveSession = z.object({
  fileName: z.string(),
  language: z.string(),
  folder: z.string(),
  project: z.string(),
  timestamp: Instant,
  session: SessionTotals,
})
export type LiveSession = z.infer<typeof LiveSession>

const Placement = z.object({
  date: z.string(),
  hour: z.int(),
  names: z.record(z.enum(DIMENSIONS), z.string()),
})
export type Placement = z.infer<typeof Placement>

export const CodingUpdate = LiveSession.extend({
  revision: Revision,
  isActive: z.boolean(),
  duration: Milliseconds.describe('Added since the previous update.'),
  linesChanged: z.int().describe('Added since the previous update.'),
  charactersTyped: z.int().describe('Added since the previous update.'),
  placement: Placement.nullable().describe(
    'Where the increments belong. Null when more than those figures changed: fetch the stats again.',
  ),
})
export type CodingUpdate = z.infer<typeof CodingUpdate>

export const StatsChanged = z.object({ revision: Revision })
export type StatsChanged = z.infer<typeof StatsChanged>

export interface ServerEvents {
  codingUpdate: (update: CodingUpdate) => void
  coding_update: (update: CodingUpdate) => void
  session_update: (update: CodingUpdate) => void
  statsChanged: (change: StatsChanged) => void
  /** A notification came or was read: fetch the list again. */
  notificationsChanged: (change: { unread: number }) => void
  /** A team of yours changed, what a member shares with it, or an invitation to you. */
  teamsChanged: () => void
}
