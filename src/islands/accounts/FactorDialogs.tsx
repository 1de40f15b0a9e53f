import { useStore } from '@nanostores/react'
import { Download } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { encode } from 'uqr'
import { $securityText } from '../../i18n/messages/security'
import type { TotpSetup } from '../../shared/api/sign-in'
import { CODE_LENGTH } from '../../shared/limits'
import { PASSKEY_NAME_MAX } from '../../shared/sign-in'
import {
  $factorCount,
  $recoveryCodes,
  $totpSetup,
  addingPasskey,
  addPasskey,
  confirmingTotp,
  confirmTotp,
  downloadRecoveryCodes,
} from '../../stores/accounts/second-factor'
import { describeDevice } from '../../stores/accounts/sign-ins'
import type { Action } from '../../stores/core/action'
import { causeOf } from '../../stores/core/feedback'
import { Button } from '../ui/Button'
import { CopyBox } from '../ui/CopyBox'
import { Dialog } from '../ui/Dialog'
import { type FieldText, TextField } from '../ui/Field'
import { Form } from '../ui/Form'
import { DialogButtons } from './DialogButtons'

export function TotpDialog({ setup }: { setup: TotpSetup }): ReactNode {
  const text = useStore($securityText)
  const hint = useHint(confirmingTotp, '')
  const [code, setCode] = useState('')
  const close = (): void => $totpSetup.set(null)
  const isComplete = code.length === CODE_LENGTH
  return (
    <Dialog title={text.scanTitle} onClose={close}>
      <Form onSubmit={() => isComplete && confirmTotp(code)}>
        <p className="text-sm text-muted">{text.scanIntro}</p>
        <QrCode value={setup.uri} label={text.qrCode} />
        <CopyBox label={text.setupKey} value={setup.secret} />
        <TextField
          label={text.appCode}
          {...hint}
          inputMode="numeric"
          autoComplete="one-time-code"
          placeholder="000000"
          className="font-mono"
          value={code}
          onChange={typed => setCode(typed.replace(/\D/g, '').slice(0, CODE_LENGTH))}
        />
        <DialogButtons action={confirmingTotp} label={text.turnOn} isReady={isComplete} onCancel={close} />
      </Form>
    </Dialog>
  )
}

/** Dark on white in both themes, as some scanners cannot read the reverse. */
function QrCode({ value, label }: { value: string; label: string }): ReactNode {
  const { size, data } = encode(value, { ecc: 'M', border: 4 })
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')))
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      className="mx-auto size-52 rounded-lg bg-white"
    >
      <path d={squares.join('')} fill="black" shapeRendering="crispEdges" />
    </svg>
  )
}

export function PasskeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const text = useStore($securityText)
  const hint = useHint(addingPasskey, text.passkeyNameHint)
  const [name, setName] = useState(() => describeDevice(navigator.userAgent).slice(0, PASSKEY_NAME_MAX))
  const isReady = name.trim() !== ''
  return (
    <Dialog title={text.addPasskey} onClose={onClose}>
      <Form onSubmit={async () => isReady && (await addPasskey(name)) && onClose()}>
        <TextField
          label={text.passkeyName}
          {...hint}
          maxLength={PASSKEY_NAME_MAX}
          autoComplete="off"
          value={name}
          onChange={setName}
        />
        <DialogButtons action={addingPasskey} label={text.proceed} isReady={isReady} onCancel={onClose} />
      </Form>
    </Dialog>
  )
}

export function RecoveryCodesDialog({ codes }: { codes: string[] }): ReactNode {
  const text = useStore($securityText)
  const close = (): void => $recoveryCodes.set(null)
  return (
    <Dialog title={text.codesTitle} onClose={close}>
      <p className="mb-4 text-sm text-muted">{text.codesIntro}</p>
      <CopyBox label={text.recoveryCodes} value={codes.join('\n')} />
      <div className="mt-4 flex flex-wrap justify-end gap-2">
        <Button icon={Download} onClick={() => downloadRecoveryCodes(codes)}>
          {text.download}
        </Button>
        <Button variant="primary" onClick={close}>
          {text.codesSaved}
        </Button>
      </div>
    </Dialog>
  )
}

/** Why the action failed. Otherwise the usual hint, which for a first factor also says what adding one does. */
function useHint(action: Action, usual: string): Omit<FieldText, 'label'> {
  const { signsOutOthers } = useStore($securityText)
  const isFirst = useStore($factorCount) === 0
  const error = useStore(action.$error)
  if (error) return { hint: causeOf(error), hintTone: 'bad' }
  return { hint: isFirst ? `${usual} ${signsOutOthers}`.trim() : usual }
}
