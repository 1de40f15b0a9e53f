import { useStore } from '@nanostores/react'
import { Pencil, RefreshCw, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { $relayText } from '../../i18n/messages/relay'
import type { Relay } from '../../shared/api/relay'
import { RELAY_QUEUE_MAX } from '../../shared/relay-limits'
import { $formats } from '../../stores/core/formats'
import { resetRelayForm } from '../../stores/relay/form'
import { removeRelay, removingRelay, retryingRelay, retryRelay } from '../../stores/relay/relay'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { Notice } from '../ui/Notice'

const STATE_TONES = {
  unused: 'plain',
  allRejected: 'warn',
  idle: 'good',
  sending: 'info',
  retrying: 'warn',
  off: 'plain',
} as const

export function RelayState({ relay }: { relay: Relay }): ReactNode {
  const text = useStore($relayText)
  const formats = useStore($formats)
  const isRemoving = useStore(removingRelay.$isBusy)
  const { lastForwardedAt } = relay
  // Until a heartbeat has gone through, nothing is known about the address and the key.
  const unproven = relay.rejected > 0 ? 'allRejected' : 'unused'
  const state = relay.state === 'idle' && !lastForwardedAt ? unproven : relay.state
  const figures = [
    [text.forwarded, formats.number(relay.forwarded)],
    [text.queued, formats.number(relay.queued)],
    [text.rejected, formats.number(relay.rejected)],
    [text.lastForwarded, lastForwardedAt ? formats.instant(lastForwardedAt) : text.never],
  ]
  return (
    <>
      <div className="grid grid-cols-1 gap-4 rounded-xl border border-line p-4">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
          <p className="min-w-0 text-sm font-medium wrap-anywhere">{relay.address}</p>
          <Badge tone={STATE_TONES[state]}>{text[state]}</Badge>
        </div>
        <dl className="grid grid-cols-2 gap-4 md:grid-cols-4">
          {figures.map(([label, value]) => (
            <div key={label}>
              <dt className="text-xs text-muted">{label}</dt>
              <dd className="mt-0.5 text-sm font-semibold tabular-nums">{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      <Problem {...relay} />
      {relay.dropped > 0 && (
        <p className="text-sm text-muted">
          {text.dropped({ number: formats.number(relay.dropped), limit: formats.number(RELAY_QUEUE_MAX) })}
        </p>
      )}
      <div className="flex flex-wrap gap-2">
        {state !== 'off' && (
          <Button icon={Pencil} onClick={() => resetRelayForm(relay)}>
            {text.change}
          </Button>
        )}
        <Button variant="ghost" icon={Trash2} isBusy={isRemoving} onClick={() => void removeRelay()}>
          {text.remove}
        </Button>
      </div>
    </>
  )
}

function Problem({ problem, problemStatus, nextTryAt }: Relay): ReactNode {
  const text = useStore($relayText)
  const formats = useStore($formats)
  const isRetrying = useStore(retryingRelay.$isBusy)
  if (!problem || !nextTryAt) return null
  const retry = (
    <Button icon={RefreshCw} isBusy={isRetrying} onClick={() => void retryRelay()}>
      {text.retry}
    </Button>
  )
  return (
    <Notice tone="warn" action={retry}>
      {text[problem]}
      <span className="block font-normal">
        {problemStatus !== null && `${text.status({ status: problemStatus })} `}
        {text.nextTry({ time: formats.instant(nextTryAt) })}
      </span>
    </Notice>
  )
}
