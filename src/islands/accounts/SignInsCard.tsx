import { useStore } from '@nanostores/react'
import { LogOut } from 'lucide-react'
import type { ReactNode } from 'react'
import { $securityText } from '../../i18n/messages/security'
import type { ListedSignIn } from '../../shared/api/sign-in'
import {
  $signIns,
  describeDevice,
  endingOtherSignIns,
  endOtherSignIns,
  endSignIn,
} from '../../stores/accounts/sign-ins'
import { $formats } from '../../stores/core/formats'
import { valueOf } from '../../stores/core/remote'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { RemoteView } from '../ui/RemoteView'
import { SettingsCard } from '../ui/SettingsCard'

export function SignInsCard(): ReactNode {
  const text = useStore($securityText)
  const hasOthers = valueOf(useStore($signIns))?.some(signIn => !signIn.isCurrent)
  const isEnding = useStore(endingOtherSignIns.$isBusy)
  const endOthers = hasOthers && (
    <Button
      className="justify-self-end"
      icon={LogOut}
      isBusy={isEnding}
      onClick={() => void endOtherSignIns()}
    >
      {text.endOthers}
    </Button>
  )
  return (
    <SettingsCard title={text.signIns} intro={text.signInsIntro}>
      <RemoteView store={$signIns} failedText={text.signInsFailed}>
        {signIns => (
          <ul className="-my-3 divide-y divide-line">
            {signIns.map(signIn => (
              <SignInRow key={signIn.id} {...signIn} />
            ))}
          </ul>
        )}
      </RemoteView>
      {endOthers}
    </SettingsCard>
  )
}

function SignInRow({
  id,
  isCurrent,
  method,
  address,
  userAgent,
  createdAt,
  lastUsedAt,
}: ListedSignIn): ReactNode {
  const text = useStore($securityText)
  const formats = useStore($formats)
  const device = describeDevice(userAgent)
  const facts = [
    address,
    text[`by_${method}`],
    text.signedIn({ when: formats.instant(createdAt) }),
    !isCurrent && lastUsedAt !== createdAt && text.lastUsed({ when: formats.instant(lastUsedAt) }),
  ]
  return (
    <li className="flex items-center gap-3 py-3 text-sm">
      <div className="min-w-0 flex-1">
        <p className="line-clamp-2 font-medium wrap-anywhere">{device}</p>
        <p className="text-xs wrap-anywhere text-muted">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {isCurrent ? (
        <Badge tone="good">{text.thisDevice}</Badge>
      ) : (
        <Button aria-label={text.endNamed({ name: device })} onClick={() => void endSignIn(id)}>
          {text.end}
        </Button>
      )}
    </li>
  )
}
