// Converts between settings in the API and a user's row.
import type { Updateable } from 'kysely'
import type { Settings, SettingsChange } from '../../../src/shared/api/settings'
import { WEEKDAYS } from '../../../src/shared/choices'
import type { UsersTable } from '../../core/accounts/tables'
import { privacyOf, type UserRow } from '../../core/accounts/users'
import { type Db, type Flag, toFlag } from '../../platform/db/schema'
import { fold } from '../../time/rule/names'
import { readTimeline } from '../../time/timeline/timeline'

export function toColumns({
  username,
  notifications,
  privacy,
  ...change
}: SettingsChange): Updateable<UsersTable> {
  const flag = (value: boolean | undefined): Flag | undefined =>
    value === undefined ? undefined : toFlag(value)
  return {
    username,
    username_key: username && fold(username),
    profile_picture: change.profilePicture,
    theme: change.theme,
    language: change.language,
    notify_email: flag(notifications?.email),
    notify_push: flag(notifications?.push),
    notify_weekly: flag(notifications?.weekly),
    notify_monthly: flag(notifications?.monthly),
    is_public: privacy?.profileVisibility && toFlag(privacy.profileVisibility === 'public'),
    show_email: flag(privacy?.showEmail),
    show_stats: flag(privacy?.showStats),
    show_agents: flag(privacy?.showAgents),
  }
}

export async function toSettings(db: Db, user: UserRow): Promise<Settings> {
  const { active, weekStart } = await readTimeline(db, user.id)
  const { number, ...rules } = active
  return {
    username: user.username,
    email: user.email,
    profilePicture: user.profile_picture,
    theme: user.theme,
    language: user.language,
    ...rules,
    weekStartsOn: WEEKDAYS[weekStart] ?? 'monday',
    notifications: {
      email: user.notify_email === 1,
      push: user.notify_push === 1,
      weekly: user.notify_weekly === 1,
      monthly: user.notify_monthly === 1,
    },
    privacy: privacyOf(user),
    version: user.settings_version,
  }
}
