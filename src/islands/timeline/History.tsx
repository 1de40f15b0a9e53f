import { useStore } from '@nanostores/react'
import { Undo2 } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import type { CorrectionList } from '../../shared/api/corrections'
import { openDraft } from '../../stores/timeline/draft'
import { $historyScope, dayHistory, HISTORY_SCOPES, weekHistory } from '../../stores/timeline/history'
import type { TimelineView } from '../../stores/timeline/timeline'
import { Button } from '../ui/Button'
import { Card } from '../ui/Card'
import { NewerOlder } from '../ui/NewerOlder'
import { RemoteView } from '../ui/RemoteView'
import { Segmented } from '../ui/Segmented'
import { CorrectionLine } from './CorrectionLine'

export function History({ view }: { view: TimelineView }): ReactNode {
  const text = useStore($timelineText)
  const scope = useStore($historyScope)
  const { $list, turnTo } = view === 'day' ? dayHistory : weekHistory
  const frame = useRef<HTMLDivElement>(null)
  // An undo removes the row with the focused button, so the focus must be moved.
  const keepFocus = (): void =>
    void requestAnimationFrame(() => frame.current?.focus({ preventScroll: true }))
  const [shown, noneShown] = view === 'day' ? [text.ofDay, text.noneOnDay] : [text.ofWeek, text.noneInWeek]
  const scopes = (
    <Segmented
      label={text.historyScope}
      choices={HISTORY_SCOPES}
      labelOf={each => (each === 'all' ? text.ofAllDays : shown)}
      value={scope}
      onChange={each => $historyScope.set(each)}
    />
  )
  return (
    <div ref={frame} tabIndex={-1} className="outline-none">
      <Card title={text.history} aside={scopes}>
        <RemoteView store={$list} failedText={text.historyFailed}>
          {list =>
            list &&
            (list.total > 0 ? (
              <Rows list={list} onTurn={turnTo} onUndone={keepFocus} />
            ) : (
              <p className="text-sm text-muted">{scope === 'all' ? text.noHistory : noneShown}</p>
            ))
          }
        </RemoteView>
      </Card>
    </div>
  )
}

interface RowsProps {
  list: CorrectionList
  onTurn: (page: number) => void
  onUndone: () => void
}

function Rows({ list, onTurn, onUndone }: RowsProps): ReactNode {
  const text = useStore($timelineText)
  return (
    <>
      <ol>
        {list.data.map(correction => (
          <li key={correction.id} className="flex items-center gap-3 border-t border-line py-2.5">
            <CorrectionLine id={correction.id} correction={correction} isLinked />
            <Button
              variant="ghost"
              icon={Undo2}
              aria-describedby={correction.id}
              onClick={() => openDraft({ kind: 'undo', undone: correction, onDone: onUndone })}
            >
              <span className="max-sm:sr-only">{text.undo}</span>
            </Button>
          </li>
        ))}
      </ol>
      <NewerOlder list={list} labels={text} onChange={onTurn} />
    </>
  )
}
