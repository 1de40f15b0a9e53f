import type { Flag } from '../../platform/db/schema'

export interface ReviewLinksTable {
  id: string
  user_id: number
  /** Not hashed, so that the owner can copy the link again. It opens only what this database holds anyway. */
  token: string
  year: number
  /** JSON: the UUIDs of the picked projects. An erased project's UUID never returns, even if its name does. */
  projects: string
  shows_agents: Flag
  created_ms: number
}

export interface ReviewTables {
  review_links: ReviewLinksTable
}
