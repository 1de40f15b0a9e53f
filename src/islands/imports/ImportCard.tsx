import { useStore } from '@nanostores/react'
import { type ReactNode, useState } from 'react'
import { $connectText } from '../../i18n/messages/connect'
import { $transferText } from '../../i18n/messages/transfer'
import type { Settings } from '../../shared/api/settings'
import { $upload } from '../../stores/imports/file'
import { $imports, $isImporting } from '../../stores/imports/imports'
import { setProfilePublic } from '../../stores/settings/settings'
import { RemoteView } from '../ui/RemoteView'
import { Segmented } from '../ui/Segmented'
import { SettingsCard } from '../ui/SettingsCard'
import { Switch } from '../ui/Switch'
import { FileDrop } from './FileDrop'
import { ImportList, UploadReport } from './ImportList'
import { ServerForm } from './ServerForm'

const WAYS = ['file', 'server'] as const

export function ImportCard({ settings }: { settings: Settings }): ReactNode {
  const text = useStore($transferText)
  const upload = useStore($upload)
  const isBusy = useStore($isImporting) || upload !== null
  const [way, setWay] = useState<(typeof WAYS)[number]>('file')
  return (
    <SettingsCard
      title={text.title}
      intro={text.intro}
      guide={{ href: '/guides/moving-in', label: text.guide }}
    >
      <Visibility isPublic={settings.privacy.profileVisibility === 'public'} />
      <div>
        <Segmented
          label={text.way}
          choices={WAYS}
          labelOf={each => text[each]}
          value={way}
          onChange={setWay}
        />
      </div>
      {way === 'file' ? <FileDrop isBusy={isBusy} /> : <ServerForm isBusy={isBusy} />}
      {upload && <UploadReport upload={upload} />}
      <RemoteView store={$imports} failedText={text.loadFailed}>
        {imports => <ImportList imports={imports} settings={settings} />}
      </RemoteView>
    </SettingsCard>
  )
}

/** Warns that the profile is public before an import adds years of history to it. */
function Visibility({ isPublic }: { isPublic: boolean }): ReactNode {
  const text = useStore($transferText)
  const { publicProfile } = useStore($connectText)
  // The warning stays once shown, so that its switch does not vanish when it is toggled.
  const [wasPublic] = useState(isPublic)
  if (!isPublic && !wasPublic) return null
  return (
    <div
      className={`rounded-xl border px-4 py-3 ${isPublic ? 'border-warn/30 bg-warn-soft' : 'border-line'}`}
    >
      <Switch
        label={publicProfile}
        description={isPublic ? text.publicWarning : text.privateNote}
        isOn={isPublic}
        onChange={isOn => void setProfilePublic(isOn)}
      />
    </div>
  )
}
