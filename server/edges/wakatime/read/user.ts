import { z } from 'zod'
import { PLAN_TABLE } from '../../../../src/shared/plans'
import { toInstant } from '../../../../src/shared/time'
import type { UserRow } from '../../../core/accounts/users'
import type { Selection } from '../../../core/stats/selection'
import { type Api, originOf } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { labelContexts } from '../../../time/timeline/labels'
import { tags } from '../shapes'
import { outerHeartbeat } from './outer-heartbeat'
import { findViewed, OPEN_OPTIONS, UserParams, withSelection } from './viewed'

export const PublicUser = z.object({
  id: z.string().describe('The username, so that it can stand in an address.'),
  username: z.string(),
  display_name: z.string(),
  full_name: z.string(),
  photo: z.string().describe('Empty without a picture.'),
  photo_public: z.boolean().describe('True if there is a picture to show.'),
})

const LastActivity = z.object({
  last_heartbeat_at: z.string().nullable(),
  last_project: z.string().nullable(),
  last_language: z.string().nullable(),
  last_branch: z.string().nullable(),
  last_plugin_name: z.string().nullable(),
})
type LastActivity = z.infer<typeof LastActivity>

const NO_ACTIVITY: LastActivity = {
  last_heartbeat_at: null,
  last_project: null,
  last_language: null,
  last_branch: null,
  last_plugin_name: null,
}

const User = PublicUser.extend({
  profile_url: z.string(),
  email: z.string().nullable(),
  public_email: z.string().nullable(),
  is_email_public: z.boolean(),
  logged_time_public: z.boolean(),
  languages_used_public: z.boolean(),
  has_premium_features: z
    .boolean()
    .nullable()
    .describe('True if the plan shows more history than the free one.'),
  timezone: z.string().nullable(),
  timeout: z.int().nullable().describe('The idle timeout, in minutes.'),
  writes_only: z.literal(false),
  ...LastActivity.shape,
  created_at: z.string(),
})

export function toPublicUser({
  username,
  profile_picture,
}: Pick<UserRow, 'username' | 'profile_picture'>): z.infer<typeof PublicUser> {
  return {
    id: username,
    username,
    display_name: username,
    full_name: username,
    photo: profile_picture,
    photo_public: profile_picture !== '',
  }
}

export function userRoute(api: Api, services: Services): void {
  api.get(
    '/users/:user',
    {
      ...OPEN_OPTIONS,
      schema: {
        tags,
        summary: 'Read a user',
        description: "Without the owner's API key, what the public profile does not show is null.",
        params: UserParams,
        response: { 200: z.object({ data: User }) },
      },
    },
    async request => {
      const viewed = await findViewed(services, request, { needsStats: false })
      const { user, timeline, calendar, isOwner, allowance } = viewed
      const isEmailPublic = user.is_public === 1 && user.show_email === 1
      const isTimePublic = user.is_public === 1 && user.show_stats === 1
      return {
        data: {
          ...toPublicUser(user),
          profile_url: `${originOf(request, services.config)}/@${user.username}`,
          email: isOwner || isEmailPublic ? user.email : null,
          public_email: isEmailPublic ? user.email : null,
          is_email_public: isEmailPublic,
          logged_time_public: isTimePublic,
          languages_used_public: isTimePublic,
          has_premium_features: isOwner
            ? allowance.historyDays !== PLAN_TABLE.FREE.allowance.historyDays
            : null,
          timezone: calendar?.timezone ?? null,
          timeout: isOwner ? timeline.active.idleTimeoutMinutes : null,
          writes_only: false as const,
          ...(isOwner ? await withSelection(services, viewed, readLastActivity) : NO_ACTIVITY),
          created_at: toInstant(user.created_ms),
        },
      }
    },
  )
}

async function readLastActivity({ tx, timeline: { userId } }: Selection): Promise<LastActivity> {
  const last = await outerHeartbeat(tx, userId, 'desc')
  if (!last) return NO_ACTIVITY
  const names = (await labelContexts(tx, userId, [last.contextId])).get(last.contextId)?.names
  return {
    last_heartbeat_at: toInstant(last.timeMs),
    last_project: names?.project ?? null,
    last_language: names?.language ?? null,
    last_branch: names?.branch ?? null,
    last_plugin_name: names?.editor ?? null,
  }
}
