import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $ssoText } from '../../i18n/messages/sso'
import { $formats } from '../../stores/core/formats'
import { valueOf } from '../../stores/core/remote'
import { $serverInfo } from '../../stores/core/server-info'
import { $identity, leaving, startLinking, unlink, unlinking } from '../../stores/sso/sso'
import { Button } from '../ui/Button'
import { RemoteView } from '../ui/RemoteView'
import { SettingsCard } from '../ui/SettingsCard'

export function IdentityCard(): ReactNode {
  const text = useStore($ssoText)
  const formats = useStore($formats)
  const provider = valueOf(useStore($serverInfo))?.singleSignOn
  const [isLeaving, isUnlinking] = [useStore(leaving.$isBusy), useStore(unlinking.$isBusy)]
  if (!provider) return null
  return (
    <SettingsCard title={text.title} intro={provider.name ?? ''}>
      <RemoteView store={$identity} failedText={text.loadFailed}>
        {identity => (
          <div className="flex flex-wrap items-center justify-between gap-3 text-sm">
            <p className="min-w-0 flex-1 basis-56 wrap-anywhere text-muted">
              {identity
                ? text.linkedAs({ email: identity.email ?? '–', when: formats.instant(identity.createdAt) })
                : text.linkHint}
            </p>
            <Button
              isBusy={isLeaving || isUnlinking}
              onClick={() => void (identity ? unlink() : startLinking())}
            >
              {identity ? text.unlink : text.link}
            </Button>
          </div>
        )}
      </RemoteView>
    </SettingsCard>
  )
}
