import { useStore } from '@nanostores/react'
import { CircleCheck, Radio } from 'lucide-react'
import type { ReactNode } from 'react'
import { $connectText } from '../../i18n/messages/connect'
import { $editors } from '../../stores/editors'
import { $formats } from '../../stores/formats'
import { valueOf } from '../../stores/remote'
import { Notice } from '../ui/Notice'

/** Turns green when the first heartbeat lands. */
export function HeartbeatStatus(): ReactNode {
  const text = useStore($connectText)
  const formats = useStore($formats)
  const editors = valueOf(useStore($editors))
  if (!editors) return null
  const [latest] = editors
  return (
    <Notice tone={latest ? 'good' : 'plain'} icon={latest ? CircleCheck : Radio}>
      {latest
        ? text.connected({
            editor: latest.editor,
            machine: latest.machine,
            when: formats.instant(latest.lastHeartbeatAt),
          })
        : text.waiting}
    </Notice>
  )
}
