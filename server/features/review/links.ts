import { randomUUID } from 'node:crypto'
import type { ReviewLink, ReviewLinkForm } from '../../../src/shared/api/review'
import { REVIEW_LINKS_MAX } from '../../../src/shared/review-limits'
import { toInstant } from '../../../src/shared/time'
import { findShareLink, listShareLinks, revokeShareLinks } from '../../core/accounts/share-links'
import { type Actor, recordAudit } from '../../core/audit/record'
import { write } from '../../platform/db/database'
import { type Db, toFlag } from '../../platform/db/schema'
import { invalidInput, limitReached, notFound } from '../../platform/http/errors'
import { randomToken } from '../../platform/secrets'
import type { Services } from '../../services'
import { lockTimeline } from '../../time/timeline/timeline'
import { openYear } from './range'
import type { ReviewLinksTable } from './tables'

export type Link = Omit<ReviewLink, 'url'>

const TOKEN = /^[\w-]{32}$/

/** Gives one 404 for a link that is unknown or revoked, or whose owner is suspended. */
export async function findOpenLink(db: Db, token: string): Promise<ReviewLinksTable> {
  const link = TOKEN.test(token) && (await findShareLink(db, 'review_links', token))
  if (!link) throw notFound('Link')
  return link
}

export function pickedIdsOf(row: ReviewLinksTable): string[] {
  return JSON.parse(row.projects) as string[]
}

export async function listLinks(db: Db, userId: number): Promise<Link[]> {
  const rows = await listShareLinks(db, 'review_links', userId)
  const projects = await readPicked(db, userId, rows.flatMap(pickedIdsOf))
  return rows.map(row => toLink(row, projects))
}

/** The timeline's lock keeps the count of links exact, and fails once the account is closed. */
export function createLink(
  { db, clock }: Services,
  by: Actor,
  userId: number,
  { year, projects: pickedIds, showsAgents }: ReviewLinkForm,
): Promise<Link> {
  return lockTimeline(db, userId, async ({ tx, timeline }) => {
    const nowMs = clock.now()
    await openYear({ tx, timeline, nowMs }, year)
    const projects = await readPicked(tx, userId, pickedIds)
    if (projects.length < new Set(pickedIds).size)
      throw invalidInput('projects', 'One of these projects does not exist')
    if ((await listLinks(tx, userId)).length >= REVIEW_LINKS_MAX)
      throw limitReached(`You have ${REVIEW_LINKS_MAX} shared years, which is the limit. Revoke a link first`)

    const row: ReviewLinksTable = {
      id: randomUUID(),
      user_id: userId,
      token: randomToken(),
      year,
      projects: JSON.stringify(projects.map(project => project.id)),
      shows_agents: toFlag(showsAgents),
      created_ms: nowMs,
    }
    await tx.insertInto('review_links').values(row).execute()
    await recordAudit(tx, clock, { action: 'review_link_created', by, details: { id: row.id } })
    return toLink(row, projects)
  })
}

/** Returns how many links it revoked. */
export function revokeLinks(
  { db, clock }: Services,
  by: Actor,
  which: { user_id: number; id?: string },
): Promise<number> {
  return write(db, async tx => {
    const ids = await revokeShareLinks(tx, 'review_links', which)
    for (const id of ids) await recordAudit(tx, clock, { action: 'review_link_revoked', by, details: { id } })
    return ids.length
  })
}

/** A merged project is left out. Following the merge would show a name that nobody picked. */
async function readPicked(db: Db, userId: number, ids: string[]): Promise<Link['projects']> {
  if (ids.length === 0) return []
  return db
    .selectFrom('projects')
    .select(['uuid as id', 'name'])
    .where('user_id', '=', userId)
    .where('uuid', 'in', ids)
    .where('merged_into', 'is', null)
    .execute()
}

function toLink(row: ReviewLinksTable, projects: Link['projects']): Link {
  return {
    id: row.id,
    year: row.year,
    token: row.token,
    projects: pickedIdsOf(row).flatMap(id => projects.filter(project => project.id === id)),
    showsAgents: row.shows_agents === 1,
    createdAt: toInstant(row.created_ms),
  }
}
