import type { Rejection } from '../../../src/shared/api/heartbeats'

/** A row per machine, editor and reason. */
export interface RejectionsTable {
  user_id: number
  key: string
  machine: string
  editor: string
  outcome: Rejection['outcome']
  field: string | null
  reason: string
  count: number
  last_ms: number
}

export interface HeartbeatTables {
  rejections: RejectionsTable
}
