import { useStore } from '@nanostores/react'
import { Coffee, type LucideIcon, Wifi, WifiOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import { $projectsText } from '../../i18n/messages/projects'
import type { Stats } from '../../shared/api/stats'
import { $formats } from '../../stores/core/formats'
import { $connection, type Connection } from '../../stores/core/socket'
import { type Tone, TONES } from '../ui/tones'

const CONNECTION_LOOKS: Record<Connection, { icon: LucideIcon; tone: Tone }> = {
  connecting: { icon: Wifi, tone: 'plain' },
  connected: { icon: Wifi, tone: 'good' },
  reconnecting: { icon: WifiOff, tone: 'warn' },
}

/** The socket's status, and that no session is live. A live one is at the top of the screen. */
export function StatusPanels({ stats: { liveSession, lastHeartbeatAt } }: { stats: Stats }): ReactNode {
  const text = useStore($projectsText)
  const dashboard = useStore($dashboardText)
  const formats = useStore($formats)
  const connection = useStore($connection)
  return (
    <div className="grid auto-cols-fr grid-cols-1 gap-4 md:grid-flow-col">
      <StatusPanel
        {...CONNECTION_LOOKS[connection]}
        title={text.connection}
        status={text[connection]}
        detail={
          lastHeartbeatAt ? text.lastHeartbeat({ time: formats.instant(lastHeartbeatAt) }) : text.noHeartbeat
        }
      />
      {!liveSession && (
        <StatusPanel
          icon={Coffee}
          tone="plain"
          title={dashboard.liveSession}
          status={text.idle}
          detail={text.idleHint}
        />
      )}
    </div>
  )
}

interface StatusPanelProps {
  icon: LucideIcon
  tone: Tone
  title: string
  status: string
  detail: string
}

function StatusPanel({ icon: Icon, tone, title, status, detail }: StatusPanelProps): ReactNode {
  return (
    <section aria-label={title} className="card flex items-center justify-between gap-4 p-4 sm:px-5">
      <div className="min-w-0">
        <h2 className="text-xs font-semibold tracking-wide text-muted uppercase">{title}</h2>
        <p role="status" className="mt-1.5 text-lg font-semibold">
          {status}
        </p>
        <p className="text-sm text-muted">{detail}</p>
      </div>
      <span className={`grid size-10 shrink-0 place-content-center rounded-xl ${TONES[tone]}`}>
        <Icon className="size-5" />
      </span>
    </section>
  )
}
