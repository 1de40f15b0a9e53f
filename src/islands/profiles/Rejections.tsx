import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $adjustmentsText } from '../../i18n/messages/adjustments'
import { $profileText } from '../../i18n/messages/profile'
import { $serverText } from '../../i18n/server-text'
import type { Rejection } from '../../shared/api/heartbeats'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { $rejections, clearingRejections, clearRejections } from '../../stores/heartbeats/rejections'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { Card } from '../ui/Card'
import { RemoteView } from '../ui/RemoteView'
import { ShortList } from './ShortList'

/** Renders nothing while no heartbeat has been rejected or adjusted. */
export function Rejections(): ReactNode {
  const text = useStore($profileText)
  const adjustmentsText = useStore($adjustmentsText)
  const state = useStore($rejections)
  const isClearing = useStore(clearingRejections.$isBusy)
  if (state.status === 'loading' || (state.status === 'ready' && state.value.length === 0)) return null

  const clear = state.status === 'ready' && (
    <Button isBusy={isClearing} onClick={() => void clearRejections()}>
      {text.clear}
    </Button>
  )
  const hasRejected = state.status !== 'ready' || state.value.some(isRejected)
  return (
    <Card title={hasRejected ? text.rejections : adjustmentsText.title} aside={clear}>
      <RemoteView store={$rejections} failedText={text.rejectionsFailed}>
        {entries => (
          <>
            {hasRejected && <Entries intro={text.rejectionsIntro} entries={entries.filter(isRejected)} />}
            {!entries.every(isRejected) && (
              <>
                {hasRejected && (
                  <h3 className="mt-5 mb-3 border-t border-line pt-5 text-sm font-semibold">
                    {adjustmentsText.title}
                  </h3>
                )}
                <Entries
                  intro={adjustmentsText.intro}
                  entries={entries.filter(entry => !isRejected(entry))}
                />
              </>
            )}
          </>
        )}
      </RemoteView>
    </Card>
  )
}

function isRejected({ outcome }: Rejection): boolean {
  return outcome === 'rejected'
}

function Entries({ intro, entries }: { intro: string; entries: Rejection[] }): ReactNode {
  const text = useStore($profileText)
  const adjustmentsText = useStore($adjustmentsText)
  const formats = useStore($formats)
  const labels = useStore($labels)
  const translate = useStore($serverText)
  return (
    <>
      <p className="-mt-2 mb-4 text-sm text-muted">{intro}</p>
      <ShortList limit={5}>
        {entries.map(({ machine, editor, outcome, field, reason, count, lastRejectedAt }) => (
          <li
            key={JSON.stringify([machine, editor, reason, outcome])}
            className="flex items-start justify-between gap-3"
          >
            <div className="min-w-0 wrap-anywhere">
              {outcome !== 'rejected' && field && (
                <p className="text-sm font-medium">{adjustmentsText[outcome]({ field })}</p>
              )}
              <p className="font-mono text-[0.8125rem]">
                {reason
                  .split('; ')
                  .map(part => translate(part))
                  .join('; ')}
              </p>
              <p className="mt-0.5 text-xs text-muted">
                {text.editorOn({ editor: labels.name(editor), machine: labels.name(machine) })} ·{' '}
                {text.lastRejected({ when: formats.instant(lastRejectedAt) })}
              </p>
            </div>
            {outcome === 'rejected' ? (
              <Badge tone="warn">{text.rejected(count)}</Badge>
            ) : (
              <Badge>{adjustmentsText.adjusted(count)}</Badge>
            )}
          </li>
        ))}
      </ShortList>
    </>
  )
}
