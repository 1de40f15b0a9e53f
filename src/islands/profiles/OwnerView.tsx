import { useStore } from '@nanostores/react'
import { Eye, Globe, KeyRound, Lock } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { $connectText } from '../../i18n/messages/connect'
import { $profileText } from '../../i18n/messages/profile'
import type { OwnProfile } from '../../shared/api/profiles'
import { APP_ROUTES } from '../../shared/routes'
import { setSearch } from '../../stores/core/router'
import { $isPrivateServer } from '../../stores/core/server-info'
import { $ownProfile } from '../../stores/profiles/profile'
import { TokenList } from '../heartbeats/TokenList'
import { TokenMaker } from '../heartbeats/TokenMaker'
import { Button } from '../ui/Button'
import { Card } from '../ui/Card'
import { Notice } from '../ui/Notice'
import { RemoteView } from '../ui/RemoteView'
import { Badges } from './Badges'
import { CardLinks } from './CardLinks'
import { Editors } from './Editors'
import { ProfileHeader } from './ProfileHeader'
import { Rejections } from './Rejections'
import { Showcase } from './Showcase'

export function OwnerView(): ReactNode {
  const isPrivateServer = useStore($isPrivateServer)
  const text = useStore($profileText)
  const connect = useStore($connectText)
  const tokens = useRef<HTMLDivElement>(null)

  // The setup steps send people here for a token, and that card is far down the page.
  function goToTokens(): void {
    tokens.current?.scrollIntoView({ block: 'center' })
    tokens.current?.querySelector('input')?.focus({ preventScroll: true })
  }

  const actions = (
    <>
      <Button icon={Eye} onClick={() => setSearch({ as: 'visitor' })}>
        {text.viewAsVisitor}
      </Button>
      <Button icon={KeyRound} onClick={goToTokens}>
        {connect.tokens}
      </Button>
    </>
  )
  const guide = (
    <a href={APP_ROUTES.connect} className="link">
      {text.setupGuide}
    </a>
  )

  return (
    <RemoteView store={$ownProfile} loadingText={text.loading} failedText={text.loadFailed}>
      {profile => (
        <>
          <ProfileHeader profile={profile} actions={actions} />
          <Visibility privacy={profile.privacy} />
          <Showcase profile={profile} />
          <p className="mt-4 flex items-center gap-2 text-sm font-medium text-muted after:h-px after:flex-1 after:bg-line">
            <Lock />
            {text.onlyYou}
          </p>
          <div className="grid gap-4 md:grid-cols-2">
            <Card title={connect.tokens} aside={guide}>
              <div ref={tokens} className="mb-4 grid gap-3">
                <TokenMaker />
              </div>
              <TokenList />
            </Card>
            <Editors />
          </div>
          <Rejections />
          {!isPrivateServer && (
            <>
              <CardLinks />
              <Badges />
            </>
          )}
        </>
      )}
    </RemoteView>
  )
}

function Visibility({ privacy }: Pick<OwnProfile, 'privacy'>): ReactNode {
  const text = useStore($profileText)
  const settings = (
    <a href={`${APP_ROUTES.settings}?tab=privacy`} className="link">
      {text.privacySettings}
    </a>
  )
  if (privacy.profileVisibility === 'private') {
    return (
      <Notice tone="warn" icon={Lock}>
        {text.isPrivate} {settings}
      </Notice>
    )
  }
  return (
    <Notice tone="plain" icon={Globe}>
      {privacy.showStats ? text.isPublic : text.isPublicWithoutStats}{' '}
      {privacy.showEmail ? text.emailShown : text.emailHidden} {settings}
    </Notice>
  )
}
