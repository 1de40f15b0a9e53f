import { useStore } from '@nanostores/react'
import { ChevronRight, RefreshCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $reconciliationText } from '../../i18n/messages/reconciliation'
import { $transferText } from '../../i18n/messages/transfer'
import type { Comparison, Reconciliation } from '../../shared/api/imports'
import type { Formats } from '../../shared/formats'
import { MINUTE_MS, SECOND_MS } from '../../shared/time'
import { $formats } from '../../stores/core/formats'
import { reconcileAgain, reconciling } from '../../stores/imports/imports'
import { Button } from '../ui/Button'
import { useShowMore } from '../ui/use-show-more'

const FIRST_MONTHS = 6

/** The source's totals beside the account's: the total with its reasons, and then the months, newest first. */
export function ReconciliationTable(props: Reconciliation & { importId: string }): ReactNode {
  const { importId, sourceTotals, total, months, hiddenMonths } = props
  const text = useStore($reconciliationText)
  const formats = useStore($formats)
  const isBusy = useStore(reconciling.$isBusy)
  const minutes = useStore($transferText).minutes(props.sourceTimeoutMinutes ?? 0)
  const { limit, button } = useShowMore(months.length, FIRST_MONTHS)
  const shared = { minutes, isCompared: total.sourceDuration !== null }
  return (
    <div className="flex flex-col gap-2 border-t border-line pt-3">
      <h4 className="font-medium">{text.title}</h4>
      {sourceTotals !== 'monthly' && <p className="text-muted">{text[sourceTotals]}</p>}
      {props.isTimeoutInferred && <p className="text-muted">{text.inferred({ minutes })}</p>}
      <table aria-label={text.title} className="w-full text-right tabular-nums max-sm:text-xs">
        <thead className="text-xs text-muted">
          <tr className="*:pb-2 *:font-medium *:not-first:pl-2">
            <th className="text-left">{text.month}</th>
            {shared.isCompared && <th>{text.source}</th>}
            <th>Stint</th>
            {shared.isCompared && <th>{text.difference}</th>}
          </tr>
        </thead>
        <Rows name={text.total} isTotal {...total} {...shared} />
        {months
          .slice(-limit)
          .toReversed()
          .map(({ month, ...row }) => (
            <Rows
              key={month}
              name={formats.day(`${month}-01`, { month: 'short', year: 'numeric' })}
              {...row}
              {...shared}
            />
          ))}
      </table>
      {button}
      {hiddenMonths > 0 && (
        <p className="text-muted">{text.hidden({ months: formats.number(hiddenMonths) })}</p>
      )}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-xs text-muted">{text.comparedAt({ time: formats.instant(props.comparedAt) })}</p>
        <Button
          variant="ghost"
          icon={RefreshCw}
          isBusy={isBusy}
          onClick={() => void reconcileAgain(importId)}
        >
          {text.again}
        </Button>
      </div>
    </div>
  )
}

interface RowsProps extends Comparison {
  name: string
  /** The source's timeout in words. */
  minutes: string
  isCompared: boolean
  isTotal?: boolean
}

/** A month or the total, and below it the reasons for its difference. */
function Rows({ name, minutes, isCompared, isTotal = false, ...comparison }: RowsProps): ReactNode {
  const { sourceDuration, stintDuration } = comparison
  const text = useStore($reconciliationText)
  const formats = useStore($formats)
  const [isOpen, setOpen] = useState(isTotal)
  const reasons = comparison.reasons.filter(({ duration }) => Math.abs(duration) >= SECOND_MS)
  const differenceMs = stintDuration - (sourceDuration ?? stintDuration)
  const difference = Math.abs(differenceMs) < SECOND_MS ? text.same : signed(formats, differenceMs)
  return (
    <tbody className="border-t border-line">
      <tr className={`*:py-2 *:not-first:pl-2 ${isTotal ? 'font-semibold' : ''}`}>
        <th scope="row" className={`text-left ${isTotal ? '' : 'font-normal'}`}>
          {reasons.length === 0 ? (
            name
          ) : (
            <button
              type="button"
              aria-expanded={isOpen}
              title={isTotal ? text.whyTotal : text.why({ month: name })}
              className="-my-1 inline-flex cursor-pointer items-center gap-1 rounded-sm py-1 text-left hover:text-accent-ink"
              onClick={() => setOpen(!isOpen)}
            >
              {name}
              <ChevronRight
                className={`size-3.5 shrink-0 text-muted transition-transform ${isOpen ? 'rotate-90' : ''}`}
              />
            </button>
          )}
        </th>
        {isCompared && (
          <td>
            {sourceDuration === null ? (
              <span className="text-muted">{text.notGiven}</span>
            ) : (
              rounded(formats, sourceDuration)
            )}
          </td>
        )}
        <td>{rounded(formats, stintDuration)}</td>
        {isCompared && <td className="sm:whitespace-nowrap">{sourceDuration !== null && difference}</td>}
      </tr>
      {isOpen &&
        reasons.map(({ reason, duration }) => (
          <tr key={reason} className="align-top text-muted *:pb-2">
            <td colSpan={3} className="pr-2 pl-3 text-left">
              {reason === 'timeout' ? text.timeout({ minutes }) : text[reason]}
            </td>
            <td className="sm:whitespace-nowrap">{signed(formats, duration)}</td>
          </tr>
        ))}
    </tbody>
  )
}

/** To the nearest minute, so that the figures of a row add up as well as they can. */
function rounded(formats: Formats, ms: number): string {
  if (ms > 0 && ms < MINUTE_MS) return formats.exactDuration(ms)
  return formats.duration(Math.round(ms / MINUTE_MS) * MINUTE_MS)
}

function signed(formats: Formats, ms: number): string {
  return `${ms < 0 ? '−' : '+'}${rounded(formats, Math.abs(ms))}`
}
