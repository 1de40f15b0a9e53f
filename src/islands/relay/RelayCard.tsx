import { useStore } from '@nanostores/react'
import { Info } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { $relayText } from '../../i18n/messages/relay'
import type { RelayStatus } from '../../shared/api/relay'
import { $isDemoAccount } from '../../stores/accounts/account'
import { $isChangingRelay } from '../../stores/relay/form'
import { $relay } from '../../stores/relay/relay'
import { Notice } from '../ui/Notice'
import { RemoteView } from '../ui/RemoteView'
import { SettingsCard } from '../ui/SettingsCard'
import { RelayForm } from './RelayForm'
import { RelayState } from './RelayState'

export function RelayCard(): ReactNode {
  const text = useStore($relayText)
  return (
    <SettingsCard title={text.title} intro={text.intro} guide={{ href: '/guides/relay', label: text.guide }}>
      <RemoteView store={$relay} failedText={text.loadFailed}>
        {status => <Contents {...status} />}
      </RemoteView>
    </SettingsCard>
  )
}

function Contents({ data: relay, isAllowed }: RelayStatus): ReactNode {
  const text = useStore($relayText)
  const isDemo = useStore($isDemoAccount)
  const isChanging = useStore($isChangingRelay)
  const lock = !isAllowed ? text.notAllowed : isDemo ? text.demoLocked : undefined
  const hasForm = lock === undefined && (!relay || isChanging)

  // The form and the state replace each other, which removes the button that had the focus.
  const ref = useRef<HTMLDivElement>(null)
  const hadForm = useRef(hasForm)
  useEffect(() => {
    if (hadForm.current !== hasForm) ref.current?.focus({ preventScroll: true })
    hadForm.current = hasForm
  }, [hasForm])

  return (
    <div ref={ref} tabIndex={-1} className="grid grid-cols-1 gap-4 outline-none">
      {lock && (
        <Notice tone="plain" icon={Info}>
          {lock}
        </Notice>
      )}
      {hasForm ? <RelayForm isNew={!relay} /> : relay && <RelayState relay={relay} />}
    </div>
  )
}
