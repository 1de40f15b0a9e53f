import type { Generated, Selectable } from 'kysely'
import type { RelayProblem } from '../../../src/shared/api/relay'
import type { LeaseColumns } from '../../platform/cluster/lease'

/** A row per user who has a relay. The lease is held by the server that is sending for it. */
export interface RelaysTable extends LeaseColumns {
  user_id: number
  address: string
  sealed_key: string
  version: number
  forwarded: Generated<number>
  rejected: Generated<number>
  dropped: Generated<number>
  last_forwarded_ms: number | null
  problem: RelayProblem | null
  problem_status: number | null
  failing_since_ms: number | null
  /** Requests that have failed in a row. */
  failures: Generated<number>
  /** Nothing is sent before this. */
  due_ms: Generated<number>
}

export type RelayRow = Selectable<RelaysTable>

/** A row per waiting heartbeat. It holds only the identity, so an erasure leaves no name behind here. */
export interface RelayQueueTable {
  user_id: number
  time_ms: number
  hash_high: number
  hash_low: number
  session_hash: number
  /** How often the other server has answered without settling this heartbeat. */
  tries: number
  due_ms: number
}

export interface RelayTables {
  relays: RelaysTable
  relay_queue: RelayQueueTable
}

export const IDENTITY_COLUMNS = ['time_ms', 'hash_high', 'hash_low', 'session_hash'] as const
