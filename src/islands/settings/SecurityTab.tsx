import { useStore } from '@nanostores/react'
import { Info, KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { $securityText } from '../../i18n/messages/security'
import { $settingsText } from '../../i18n/messages/settings'
import { PASSWORD_MAX } from '../../shared/limits'
import { $isDemoAccount } from '../../stores/accounts/account'
import {
  $canChangePassword,
  $passwordForm,
  changePassword,
  changingPassword,
  typePassword,
} from '../../stores/accounts/password-form'
import { $allowsPasswords, $hasPassword } from '../../stores/accounts/security'
import { Factors } from '../accounts/Factors'
import { SignInsCard } from '../accounts/SignInsCard'
import { OwnAuditCard } from '../audit/OwnAuditCard'
import { IdentityCard } from '../sso/IdentityCard'
import { Button } from '../ui/Button'
import { PasswordField, TextField } from '../ui/Field'
import { Form } from '../ui/Form'
import { Notice } from '../ui/Notice'
import { SettingsCard } from '../ui/SettingsCard'
import { Panel, type TabProps } from './Panel'

export function SecurityTab({ saved }: TabProps): ReactNode {
  const text = useStore($securityText)
  const isDemo = useStore($isDemoAccount)
  const allowsPasswords = useStore($allowsPasswords)
  return (
    <div className="grid grid-cols-1 gap-6">
      {allowsPasswords && <PasswordPanel username={saved.username} />}
      <SettingsCard title={text.factorTitle} intro={isDemo ? text.demoLocked : text.factorIntro}>
        <Factors />
      </SettingsCard>
      <IdentityCard />
      <SignInsCard />
      <OwnAuditCard />
    </div>
  )
}

function PasswordPanel({ username }: { username: string }): ReactNode {
  const text = useStore($settingsText)
  const form = useStore($passwordForm)
  const hasPassword = useStore($hasPassword)
  const canChange = useStore($canChangePassword)
  const isBusy = useStore(changingPassword.$isBusy)
  const isWrong = useStore(changingPassword.$error)?.failure.code === 'wrong_password'
  const isDemo = useStore($isDemoAccount)
  const submit = (
    <Button type="submit" variant="primary" icon={KeyRound} isBusy={isBusy} disabled={!canChange || isDemo}>
      {isBusy ? text.updatingPassword : hasPassword ? text.updatePassword : text.setPassword}
    </Button>
  )
  return (
    <Form onSubmit={changePassword} className="">
      {/* Tells a password manager which of its entries to update. */}
      <input hidden readOnly autoComplete="username" value={username} />
      <Panel tab="security" footer={submit}>
        {isDemo && (
          <Notice tone="info" icon={Info}>
            {text.demoLocked}
          </Notice>
        )}
        {hasPassword ? (
          <PasswordField
            label={text.currentPassword}
            hintTone={isWrong ? 'bad' : 'plain'}
            value={form.currentPassword}
            onChange={value => typePassword('currentPassword', value)}
            maxLength={PASSWORD_MAX}
            autoComplete="current-password"
          />
        ) : (
          <Notice tone="info" icon={Info}>
            {text.noPassword}
          </Notice>
        )}
        <div className="grid gap-6 sm:grid-cols-2 sm:gap-4">
          <TextField
            label={text.newPassword}
            hint={text.newPasswordHint}
            type="password"
            value={form.newPassword}
            onChange={value => typePassword('newPassword', value)}
            maxLength={PASSWORD_MAX}
            autoComplete="new-password"
          />
          <TextField
            label={text.confirmPassword}
            type="password"
            value={form.confirmPassword}
            onChange={value => typePassword('confirmPassword', value)}
            maxLength={PASSWORD_MAX}
            autoComplete="new-password"
          />
        </div>
      </Panel>
    </Form>
  )
}
