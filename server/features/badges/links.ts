import { randomBytes, randomUUID } from 'node:crypto'
import type { CardLink, CardLinkForm } from '../../../src/shared/api/card-links'
import { CARD_LINK_EXTRAS, CARD_LINKS_MAX, type CardLinkExtra } from '../../../src/shared/card-links'
import { HOUR_MS, toInstant, toInstantOrNull } from '../../../src/shared/time'
import { findShareLink, listShareLinks } from '../../core/accounts/share-links'
import { findPublicSubject, type Subject } from '../../core/accounts/subject'
import { lockOpenAccount, readUser } from '../../core/accounts/users'
import { snapshot, write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError, limitReached, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'
import { localDay } from '../../time/rule/zone'
import { readTimeline } from '../../time/timeline/timeline'
import type { CardLinksTable } from './tables'

/** A token is longer than any username, so it can take a username's place in every address. */
const TOKEN = /^card_[\da-f]{40}$/

/** A user as a caller with no key sees them. */
export interface Shown extends Subject {
  /** Empty for a public profile. */
  extras: CardLinkExtra[]
}

/** Finds the user by a card link's token, or else by the name of a public profile. Every miss is the same 404. */
export async function findShown(
  services: Services,
  name: string,
  { needsStats = true } = {},
): Promise<Shown> {
  if (!TOKEN.test(name)) return { ...(await findPublicSubject(services, name, { needsStats })), extras: [] }
  const { db, clock, log } = services
  const { link, user, timeline } = await snapshot(db, async tx => {
    const link = await findShareLink(tx, 'card_links', name)
    if (!link) throw notFound('Profile')
    return { link, user: await readUser(tx, link.user_id), timeline: await readTimeline(tx, link.user_id) }
  })
  if (clock.now() - (link.last_used_ms ?? 0) >= HOUR_MS) {
    const update = db.updateTable('card_links').set({ last_used_ms: clock.now() }).where('id', '=', link.id)
    // A card is still drawn when the disk is full.
    await update
      .execute()
      .catch((err: unknown) => log.warn({ err }, 'Could not record the use of a card link'))
  }
  return {
    // The email's switch is for the public profile, which may be off.
    user: { ...user, show_email: 0 },
    timeline,
    today: localDay(timeline.active, clock.now()),
    extras: toCardLink(link).shows,
  }
}

export async function listLinks(db: Db, userId: number): Promise<CardLink[]> {
  return (await listShareLinks(db, 'card_links', userId)).map(toCardLink)
}

export async function createLink(
  { db, clock, config }: Services,
  userId: number,
  { name, shows }: CardLinkForm,
): Promise<CardLink> {
  if (config.isPrivate)
    throw new ApiError(409, 'conflict', 'This server is private, so it shows no cards to visitors')
  const row: CardLinksTable = {
    id: randomUUID(),
    user_id: userId,
    name: name.toWellFormed(),
    token: `card_${randomBytes(20).toString('hex')}`,
    shows: JSON.stringify(CARD_LINK_EXTRAS.filter(extra => shows.includes(extra))),
    created_ms: clock.now(),
    last_used_ms: null,
  }
  await write(db, async tx => {
    await lockOpenAccount(tx, userId)
    if ((await listLinks(tx, userId)).length >= CARD_LINKS_MAX)
      throw limitReached(`You have ${CARD_LINKS_MAX} card links, which is the limit. Revoke one first`)
    await tx.insertInto('card_links').values(row).execute()
  })
  return toCardLink(row)
}

function toCardLink({ id, name, token, shows, created_ms, last_used_ms }: CardLinksTable): CardLink {
  return {
    id,
    name,
    token,
    shows: JSON.parse(shows) as CardLinkExtra[],
    createdAt: toInstant(created_ms),
    lastUsedAt: toInstantOrNull(last_used_ms),
  }
}
