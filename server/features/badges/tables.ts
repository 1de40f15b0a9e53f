export interface CardLinksTable {
  id: string
  user_id: number
  name: string
  /** Not hashed, because it is made to be published and its owner needs its snippets again. */
  token: string
  /** A JSON list of extras. */
  shows: string
  created_ms: number
  last_used_ms: number | null
}

export interface BadgeTables {
  card_links: CardLinksTable
}
