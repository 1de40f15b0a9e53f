import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $locale } from '../../i18n/locale'
import { $invoicesText } from '../../i18n/messages/invoices'
import type { AgentWork } from '../../shared/api/invoice-agents'
import type { Invoice } from '../../shared/api/invoices'
import { dateToDay } from '../../shared/time'
import { $formats } from '../../stores/core/formats'
import { earliestStart } from '../../stores/invoices/first-day'
import { updateDraft } from '../../stores/invoices/invoice'
import { Button } from '../ui/Button'
import { Notice } from '../ui/Notice'
import { Switch } from '../ui/Switch'

interface Props {
  draft: Invoice
  isLocked: boolean
}

/** Describes an amount of work, such as "3h 00m and 500 tokens". Empty if there is no work. */
function useLists(): {
  listOf: (items: string[]) => string
  workOf: (own: number, agents: AgentWork) => string
} {
  const text = useStore($invoicesText)
  const { duration } = useStore($formats)
  const list = new Intl.ListFormat(useStore($locale))
  return {
    listOf: items => list.format(items),
    workOf: (own, agents) =>
      list.format(
        [
          own > 0 && duration(own),
          agents.duration > 0 && text.agentTime({ time: duration(agents.duration) }),
          agents.tokens > 0 && text.tokenCount(agents.tokens),
        ].filter(part => part !== false),
      ),
  }
}

/** Warns of work that a draft's dates miss, or take from another customer's days. */
export function UnbilledNotices({ draft, isLocked }: Props): ReactNode {
  const text = useStore($invoicesText)
  const formats = useStore($formats)
  const { listOf, workOf } = useLists()
  const { unbilledBefore: before, otherLate } = draft
  return (
    <>
      {before && (
        <Notice
          tone="warn"
          action={
            dateToDay(before.start) >= earliestStart(draft.end) && (
              <Button disabled={isLocked} onClick={() => void updateDraft(draft, { start: before.start })}>
                {text.startOn({ date: formats.day(before.start) })}
              </Button>
            )
          }
        >
          {text.unbilledBefore({
            work: workOf(before.duration, before.agents),
            date: formats.day(before.start),
          })}
        </Notice>
      )}
      {otherLate && otherLate.withinDates > 0 && (
        <Notice tone="warn">
          {text.onOthersDays({
            time: formats.duration(otherLate.withinDates),
            customers: listOf(otherLate.customers),
          })}
        </Notice>
      )}
    </>
  )
}

export function LateSwitches({ draft, isLocked }: Props): ReactNode {
  const text = useStore($invoicesText)
  const formats = useStore($formats)
  const { listOf, workOf } = useLists()
  const { late, agentLate = { duration: 0, tokens: 0 }, otherLate } = draft
  const ownHints = [
    late > 0 && text.lateHint({ time: formats.duration(late) }),
    agentLate.duration > 0 && text.lateAgentHours({ time: formats.duration(agentLate.duration) }),
    agentLate.tokens > 0 && text.lateTokens(agentLate.tokens),
  ]
  const work = otherLate && workOf(otherLate.duration, otherLate.agents)
  const switches = [
    ['includeLate', ownHints.filter(Boolean).join(' ')],
    ['includeOtherLate', work && text.otherLateHint({ work, customers: listOf(otherLate.customers) })],
  ] as const
  return switches.map(
    ([name, hint]) =>
      hint && (
        <div key={name} className="rounded-lg bg-info-soft p-3 wrap-anywhere">
          <Switch
            label={text[name]}
            description={hint}
            isOn={draft[name] === true}
            disabled={isLocked}
            onChange={isOn => void updateDraft(draft, { [name]: isOn })}
          />
        </div>
      ),
  )
}
