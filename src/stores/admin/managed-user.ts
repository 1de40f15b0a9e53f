import { atom, onMount } from 'nanostores'
import { $adminText } from '../../i18n/messages/admin'
import type { AdminUser, WaitingTeam } from '../../shared/api/admin'
import type { Data } from '../../shared/api/endpoints'
import type { PlanType } from '../../shared/choices'
import { createAction } from '../core/action'
import { call, callForData } from '../core/api'
import { confirm } from '../core/confirm'
import { showSuccess } from '../core/feedback'
import { withProof } from '../core/proof'
import { $userId } from '../core/token'
import { $role } from './role'
import { $users } from './users'

interface Managed {
  user: AdminUser
  /** Shown only until the dialog closes. */
  resetLink?: Data<'POST /admin/users/:username/reset-link'>
}

/** The account whose dialog is open. */
export const $managed = atom<Managed | null>(null)
onMount($managed, () => () => $managed.set(null))

export const changingUser = createAction()

/** `work` returns what the dialog shows next, or null to close it. */
async function change(
  user: AdminUser,
  work: (params: { username: string }) => Promise<Managed | null>,
  done?: string,
): Promise<void> {
  await changingUser.run(async () => {
    const next = await work({ username: user.username })
    if ($managed.get()?.user.id === user.id) $managed.set(next)
    if (done) showSuccess(done)
    // Not awaited, because the dialog ignores the next action while this one is busy.
    void $users.refresh()
  }, $adminText.get().changeFailed)
}

export async function toggleRole(user: AdminUser): Promise<void> {
  const text = $adminText.get()
  const name = { name: user.username }
  const role = user.role === 'admin' ? 'user' : 'admin'
  const isSelf = user.id === $userId.get()
  const isConfirmed = await (role === 'admin'
    ? confirm(text.promoteQuestion(name), text.promote, { detail: text.promoteDetail })
    : confirm(text.demoteQuestion(name), text.demote, { detail: isSelf ? text.demoteSelfDetail : undefined }))
  if (!isConfirmed) return
  await change(
    user,
    async params => {
      const changed = await withProof(proof =>
        callForData('PUT /admin/users/:username/role', { params, body: { role, ...proof } }),
      )
      if (isSelf) $role.patch(() => role)
      return { user: changed }
    },
    text.roleSet,
  )
}

export function setUserPlan(user: AdminUser, plan: PlanType): Promise<void> {
  return change(
    user,
    async params => ({
      user: await callForData('PUT /admin/users/:username/plan', { params, body: { plan } }),
    }),
    $adminText.get().planSet,
  )
}

export async function makeResetLink(user: AdminUser): Promise<void> {
  const text = $adminText.get()
  if (
    !(await confirm(text.makeLinkQuestion({ name: user.username }), text.makeLink, {
      detail: text.makeLinkDetail,
    }))
  )
    return
  await change(user, async params => ({
    user,
    resetLink: await withProof(body =>
      callForData('POST /admin/users/:username/reset-link', { params, body }),
    ),
  }))
}

export async function clearUserFactor(user: AdminUser): Promise<void> {
  const text = $adminText.get()
  if (
    !(await confirm(text.clearFactorQuestion({ name: user.username }), text.clearFactor, {
      detail: text.clearFactorDetail,
    }))
  )
    return
  await change(
    user,
    async params => ({
      user: await withProof(body =>
        callForData('DELETE /admin/users/:username/second-factor', { params, body }),
      ),
    }),
    text.factorCleared,
  )
}

export async function suspendUser(user: AdminUser): Promise<void> {
  const text = $adminText.get()
  if (
    !(await confirm(text.suspendQuestion({ name: user.username }), text.suspend, {
      detail: text.suspendDetail,
    }))
  )
    return
  await change(
    user,
    async params => ({ user: await callForData('POST /admin/users/:username/suspend', { params }) }),
    text.wasSuspended,
  )
}

export function resumeUser(user: AdminUser): Promise<void> {
  return change(
    user,
    async params => ({ user: await callForData('POST /admin/users/:username/resume', { params }) }),
    $adminText.get().wasResumed,
  )
}

export async function handOverTeam(user: AdminUser, team: WaitingTeam, username: string): Promise<void> {
  const text = $adminText.get()
  const question = text.handOverQuestion({ team: team.name, name: username })
  if (!(await confirm(question, text.handOver, { detail: text.handOverDetail }))) return
  await change(
    user,
    async params => ({
      user: await withProof(proof =>
        callForData('PUT /admin/users/:username/teams/:id/owner', {
          params: { ...params, id: team.id },
          body: { username, ...proof },
        }),
      ),
    }),
    text.wasHandedOver,
  )
}

export async function deleteUser(user: AdminUser): Promise<void> {
  const text = $adminText.get()
  if (
    !(await confirm(text.deleteQuestion({ name: user.username }), text.delete, { detail: text.deleteDetail }))
  )
    return
  await change(
    user,
    async params => {
      await withProof(body => call('DELETE /admin/users/:username', { params, body }))
      return null
    },
    text.wasDeleted,
  )
}
