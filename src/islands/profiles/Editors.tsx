import { useStore } from '@nanostores/react'
import { Monitor } from 'lucide-react'
import type { ReactNode } from 'react'
import { $profileText } from '../../i18n/messages/profile'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { $editors } from '../../stores/heartbeats/editors'
import { Card, CardNote } from '../ui/Card'
import { RemoteView } from '../ui/RemoteView'
import { ShortList } from './ShortList'

/** Dates include the year, because a retired machine stays in the list. */
const WHEN: Intl.DateTimeFormatOptions = { dateStyle: 'medium', timeStyle: 'short' }

export function Editors(): ReactNode {
  const text = useStore($profileText)
  const formats = useStore($formats)
  const labels = useStore($labels)
  return (
    <Card title={text.editors}>
      <RemoteView store={$editors} failedText={text.editorsFailed}>
        {editors =>
          editors.length === 0 ? (
            <CardNote>{text.noEditors}</CardNote>
          ) : (
            <ShortList limit={5}>
              {editors.map(({ machine, editor, operatingSystem, lastHeartbeatAt }) => (
                <li
                  key={JSON.stringify([machine, editor, operatingSystem])}
                  className="flex items-center gap-3"
                >
                  <span className="grid size-9 shrink-0 place-content-center rounded-lg bg-raised text-muted">
                    <Monitor />
                  </span>
                  <div className="min-w-0 wrap-anywhere">
                    <p className="font-medium">
                      {text.editorOn({ editor: labels.name(editor), machine: labels.name(machine) })}
                    </p>
                    <p className="text-xs text-muted">
                      {labels.name(operatingSystem)} ·{' '}
                      {text.lastHeartbeat({ when: formats.instant(lastHeartbeatAt, WHEN) })}
                    </p>
                  </div>
                </li>
              ))}
            </ShortList>
          )
        }
      </RemoteView>
    </Card>
  )
}
