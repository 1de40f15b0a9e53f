import type { Day } from '../../src/shared/time'

export interface LeaderboardDaysTable {
  user_id: number
  /** In UTC. */
  day: Day
  language_key: string
  duration_ms: number
}

export interface LeaderboardTables {
  leaderboard_days: LeaderboardDaysTable
}
