import { z } from 'zod'
import { Settings, SettingsChange } from '../../../src/shared/api/settings'
import { privacyOf, readUser, toUser } from '../../core/accounts/users'
import { checked, type Section } from '../../core/export-section'
import { toColumns, toSettings } from './columns'
import { changeWeekStart } from './week-start'

const SettingsLine = z.object({
  ...SettingsChange.pick({ profilePicture: true, theme: true, language: true, weekStartsOn: true }).shape,
  notifications: Settings.shape.notifications,
  // Version 0.1.0 did not write `showAgents`.
  privacy: Settings.shape.privacy.extend({ showAgents: z.boolean().default(false) }),
})

const SWITCHES = Settings.shape.privacy.keyof().options

function shownBy(privacy: Settings['privacy']): typeof SWITCHES {
  return SWITCHES.filter(name => privacy[name] === true || privacy[name] === 'public')
}

export const SETTINGS: Section = {
  kind: 'settings',

  async *pages({ services, userId }) {
    const user = await readUser(services.db, userId)
    const { id, ...identity } = toUser(user)
    const { theme, language, weekStartsOn, notifications, privacy } = await toSettings(services.db, user)
    yield [{ ...identity, plan: user.plan, theme, language, weekStartsOn, notifications, privacy }]
  },

  restore: checked(SettingsLine, async (target, line) => {
    const { services, userId, wasEmpty, keptPrivate } = target
    const { profilePicture, theme, language, notifications, privacy } = line
    target.sourcePrivacy = privacy
    if (!wasEmpty) return null
    if (line.weekStartsOn) await changeWeekStart(services, userId, line.weekStartsOn)
    const shownThere = shownBy(privacy)
    const shownHere = shownBy(privacyOf(await readUser(services.db, userId)))
    keptPrivate.settings.push(...shownHere.filter(name => !shownThere.includes(name)))
    // An imported file can make an account more private, but never more public.
    const hiddenUnless = (isShown: boolean): 0 | undefined => (isShown ? undefined : 0)
    await services.db
      .updateTable('users')
      .set({
        ...toColumns({ profilePicture, theme, language, notifications }),
        is_public: hiddenUnless(privacy.profileVisibility === 'public'),
        show_email: hiddenUnless(privacy.showEmail),
        show_stats: hiddenUnless(privacy.showStats),
        show_agents: hiddenUnless(privacy.showAgents),
      })
      .set(set => ({ settings_version: set('settings_version', '+', 1) }))
      .where('id', '=', userId)
      .execute()
    return null
  }),
}
