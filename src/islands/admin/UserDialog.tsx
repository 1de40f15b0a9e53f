import { useStore } from '@nanostores/react'
import { Ban, Link, Play, ScrollText, ShieldCheck, ShieldOff, Smartphone, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $adminText } from '../../i18n/messages/admin'
import type { AdminUser } from '../../shared/api/admin'
import { PLAN_TYPES } from '../../shared/choices'
import { PLAN_TABLE } from '../../shared/plans'
import { $isDemoAccount } from '../../stores/accounts/account'
import { openAuditOf } from '../../stores/admin/audit'
import {
  $managed,
  changingUser,
  clearUserFactor,
  deleteUser,
  makeResetLink,
  resumeUser,
  setUserPlan,
  suspendUser,
  toggleRole,
} from '../../stores/admin/managed-user'
import { $formats } from '../../stores/core/formats'
import { valueOf } from '../../stores/core/remote'
import { $serverInfo } from '../../stores/core/server-info'
import { $userId } from '../../stores/core/token'
import { Button } from '../ui/Button'
import { CopyBox } from '../ui/CopyBox'
import { Dialog } from '../ui/Dialog'
import { Form } from '../ui/Form'
import { SelectField } from '../ui/SelectField'
import { Facts } from './Facts'
import { DATE_AND_TIME, LastActive, SignInMethods, UserBadges } from './UserFacts'
import { WaitingTeams } from './WaitingTeams'

export function UserDialog(): ReactNode {
  const text = useStore($adminText)
  const formats = useStore($formats)
  const managed = useStore($managed)
  const isDemo = useStore($isDemoAccount)
  const isBusy = useStore(changingUser.$isBusy)
  const hasPlans = valueOf(useStore($serverInfo))?.hasPlans
  if (!managed) return null
  const { user, resetLink } = managed
  const close = (): void => $managed.set(null)
  function showLog(): void {
    close()
    openAuditOf(user.username)
  }
  return (
    <Dialog title={user.username} onClose={close}>
      <div className="flex flex-wrap items-center gap-2">
        <UserBadges user={user} />
        <Button variant="ghost" icon={ScrollText} onClick={showLog} className="ml-auto">
          {text.showLog}
        </Button>
      </div>
      <Facts
        facts={[
          [text.email, user.email],
          [text.methods, <SignInMethods key="methods" user={user} />],
          [text.lastActive, <LastActive key="active" user={user} />],
          [text.joined, formats.instant(user.createdAt, DATE_AND_TIME)],
          [text.suspended, user.suspendedAt && formats.instant(user.suspendedAt, DATE_AND_TIME)],
        ]}
      />
      {/* While busy the buttons stay enabled, which keeps the focus. The action ignores them. */}
      <fieldset disabled={isDemo} aria-busy={isBusy} className="mt-3 grid min-w-0 gap-4 aria-busy:opacity-60">
        {hasPlans && <PlanForm user={user} />}
        <Actions user={user} />
        <WaitingTeams user={user} />
      </fieldset>
      {resetLink && (
        <div role="status" className="mt-4 grid gap-1.5">
          <CopyBox label={text.resetLink} value={resetLink.url} />
          <p className="text-xs text-muted">
            {text.resetLinkHint({ when: formats.instant(resetLink.expiresAt) })}
          </p>
        </div>
      )}
    </Dialog>
  )
}

function PlanForm({ user }: { user: AdminUser }): ReactNode {
  const text = useStore($adminText)
  const [plan, setPlan] = useState(user.plan)
  return (
    <Form onSubmit={() => setUserPlan(user, plan)} className="grid grid-cols-[1fr_auto] items-end gap-2">
      <SelectField
        label={text.plan}
        choices={PLAN_TYPES}
        labelOf={each => PLAN_TABLE[each].name}
        value={plan}
        onChange={setPlan}
      />
      <Button type="submit">{text.setPlan}</Button>
    </Form>
  )
}

function Actions({ user }: { user: AdminUser }): ReactNode {
  const text = useStore($adminText)
  const isSelf = useStore($userId) === user.id
  const hasPasswords = valueOf(useStore($serverInfo))?.hasPasswords
  const [isAdmin, isActive] = [user.role === 'admin', user.status === 'active']
  const hasFactor = user.signInMethods.some(method => method === 'totp' || method === 'passkey')
  const role = (
    <Button icon={isAdmin ? ShieldOff : ShieldCheck} onClick={() => void toggleRole(user)}>
      {isAdmin ? text.demote : text.promote}
    </Button>
  )
  if (isSelf) {
    return (
      <div className="grid justify-items-start gap-3">
        {role}
        <p className="text-xs text-muted">{text.ownAccount}</p>
      </div>
    )
  }
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {role}
        {hasPasswords && isActive && (
          <Button icon={Link} onClick={() => void makeResetLink(user)}>
            {text.makeLink}
          </Button>
        )}
        {hasFactor && (
          <Button icon={Smartphone} onClick={() => void clearUserFactor(user)}>
            {text.clearFactor}
          </Button>
        )}
      </div>
      <div className="flex flex-wrap justify-between gap-2 border-t border-line pt-4">
        <Button icon={isActive ? Ban : Play} onClick={() => void (isActive ? suspendUser : resumeUser)(user)}>
          {isActive ? text.suspend : text.resume}
        </Button>
        <Button variant="danger" icon={Trash2} onClick={() => void deleteUser(user)}>
          {text.delete}
        </Button>
      </div>
    </>
  )
}
