import { z } from 'zod'
import { PLAN_TABLE } from '../../../../src/shared/plans'
import { type Calendar, ianaName } from '../../../../src/shared/timezone'
import { badKey } from '../../../core/accounts/access'
import { forbidCaching, readOwnSubject } from '../../../core/accounts/subject'
import { type Allowance, readAllowance } from '../../../core/allowance/allowance'
import type { Selection } from '../../../core/stats/selection'
import { findShown, type Shown } from '../../../features/badges/links'
import { snapshot } from '../../../platform/db/database'
import { notFound } from '../../../platform/http/errors'
import { perMinute } from '../../../platform/http/rate-limits'
import type { Services } from '../../../services'
import { fold } from '../../../time/rule/names'
import { readTimeline } from '../../../time/timeline/timeline'

/** Accepts any text, so that an invalid name gets the same 404 as an unknown one. */
export const UserParams = z.object({
  user: z.string().describe("`current` for the key's owner, a username, or a card link's token."),
})

/** For routes that anyone may call. The limit is high because a card service reads for all of its users. */
export const OPEN_OPTIONS = { config: perMinute(600), onRequest: forbidCaching }

/** The user whom a request is about. A caller without that user's key sees a public profile or a card link. */
export interface Viewed extends Shown {
  isOwner: boolean
  nowMs: number
  /** Null for a visitor, because the zone would reveal where the user lives. */
  calendar: Calendar | null
  /** Plans do not restrict a public profile, or a card link that shows no more. */
  allowance: Allowance
}

interface UserRequest {
  userId: number
  params: { user: string }
}

export async function findViewed(
  services: Services,
  request: UserRequest,
  { needsStats = true } = {},
): Promise<Viewed> {
  const own = await findOwn(services, request)
  if (own) return own
  const shown = await findShown(services, request.params.user, { needsStats })
  const nowMs = services.clock.now()
  const allowance =
    shown.extras.length > 0
      ? await readAllowance(services.db, shown.user.id, nowMs)
      : PLAN_TABLE.ENTERPRISE.allowance
  return { ...shown, isOwner: false, nowMs, calendar: null, allowance }
}

/** Returns the key's owner. Any other name gets a 404, whether or not the account exists. */
export async function findOwner(services: Services, request: UserRequest): Promise<Viewed> {
  const own = await findOwn(services, request)
  if (!own) throw notFound('Profile')
  return own
}

async function findOwn(services: Services, { userId, params }: UserRequest): Promise<Viewed | null> {
  const name = fold(params.user)
  if (userId === 0) {
    if (name === 'current') throw badKey()
    return null
  }
  const subject = await readOwnSubject(services, userId)
  if (name !== 'current' && name !== subject.user.username_key) return null
  const nowMs = services.clock.now()
  const allowance = await readAllowance(services.db, userId, nowMs)
  const calendar = ianaCalendar(subject.timeline.active)
  return { ...subject, isOwner: true, extras: [], nowMs, calendar, allowance }
}

/** Rereads the timeline in the snapshot, because a rebuild may have replaced the generation since. */
export function withSelection<Result>(
  { db }: Services,
  { user }: Viewed,
  work: (selection: Selection) => Promise<Result>,
): Promise<Result> {
  return snapshot(db, async tx => work({ tx, timeline: await readTimeline(tx, user.id), filters: {} }))
}

/** WakaTime's readers know only IANA's names. */
export function ianaCalendar({ timezone, dayStartsAtHour }: Calendar): Calendar {
  return { timezone: ianaName(timezone), dayStartsAtHour }
}
