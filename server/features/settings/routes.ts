import type { SettingsChange, SettingsSaved } from '../../../src/shared/api/settings'
import { assertNotDemo } from '../../core/accounts/demo-account'
import { signInNeeded } from '../../core/accounts/key-scopes'
import { assertValidZone } from '../../core/accounts/timezone'
import { reissueToken, type SignIn } from '../../core/accounts/tokens'
import { explainConflict, isUsernameFree, lockUser, readUser, usernameTaken } from '../../core/accounts/users'
import { write } from '../../platform/db/database'
import { type Api, ok } from '../../platform/http/api'
import { invalidInput } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import { assertVersion } from '../../platform/http/versions'
import type { Services } from '../../services'
import { fold } from '../../time/rule/names'
import { changeRules } from '../../time/timeline/rebuild'
import { toColumns, toSettings } from './columns'
import { changeWeekStart } from './week-start'

export function settingsRoutes(api: Api, services: Services): void {
  route(api, 'GET /user/settings', async request =>
    ok(await toSettings(services.db, await readUser(services.db, request.userId))),
  )

  route(api, 'PUT /user/settings', ({ userId, signInId, body }) =>
    saveSettings(services, { id: signInId, userId }, body),
  )
}

async function saveSettings(
  services: Services,
  caller: SignIn,
  change: SettingsChange,
): Promise<SettingsSaved> {
  const { db } = services
  const {
    username,
    timezone,
    dayStartsAtHour,
    weekStartsOn,
    idleTimeoutMinutes,
    countAiActivity,
    agentTime,
  } = change
  const before = await readUser(db, caller.userId)
  // A caller may send back all the settings that it read.
  if (change.email !== undefined && change.email !== before.email)
    throw invalidInput('email', 'Email is changed with POST /user/email, which asks for your password')
  if (!caller.id && username !== undefined && username !== before.username) throw signInNeeded()
  if (timezone !== undefined) assertValidZone(timezone)
  if (username !== undefined && username !== before.username) await assertNotDemo(db, before, 'renamed')
  if (
    username !== undefined &&
    fold(username) !== before.username_key &&
    !(await isUsernameFree(db, username))
  ) {
    throw usernameTaken()
  }

  // These are saved before the rebuild, so that a privacy change takes effect at once.
  const columns = toColumns(change)
  const rules = { timezone, dayStartsAtHour, idleTimeoutMinutes, countAiActivity, agentTime }
  await write(db, async tx => {
    const stored = (await lockUser(tx, caller.userId)) ?? before
    await assertVersion(change.version, stored.settings_version, () => toSettings(tx, stored))
    if (Object.values<unknown>({ ...columns, ...rules, weekStartsOn }).every(value => value === undefined))
      return
    const settings_version = stored.settings_version + 1
    await tx
      .updateTable('users')
      .set({ ...columns, settings_version })
      .where('id', '=', caller.userId)
      .execute()
  }).catch(explainConflict)
  if (weekStartsOn) await changeWeekStart(services, caller.userId, weekStartsOn)
  await changeRules(services, caller.userId, rules)

  const user = await readUser(db, caller.userId)
  const token = user.username === before.username ? undefined : await reissueToken(services, user, caller.id)
  return { ...ok(await toSettings(db, user)), token }
}
