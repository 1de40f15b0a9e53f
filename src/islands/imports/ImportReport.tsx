import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $adjustmentsText } from '../../i18n/messages/adjustments'
import { $transferText } from '../../i18n/messages/transfer'
import { $serverText } from '../../i18n/server-text'
import type { Import } from '../../shared/api/imports'
import { $formats } from '../../stores/core/formats'
import { cancelImport, cancellingImport } from '../../stores/imports/imports'
import { Button } from '../ui/Button'
import { Notice } from '../ui/Notice'
import { ImportNotes } from './ImportNotes'
import { KeptPrivate } from './KeptPrivate'
import { ReconciliationTable } from './ReconciliationTable'
import { ProgressBar, ReportFrame } from './ReportFrame'

const SOURCE_NAMES = {
  wakatime: 'WakaTime',
  wakapi: 'Wakapi',
  hackatime: 'Hackatime',
  stint: 'Stint',
  server: '',
}
const STATE_TONES = {
  running: 'info',
  done: 'good',
  partial: 'warn',
  allRejected: 'warn',
  failed: 'bad',
  stopped: 'warn',
} as const
const COUNTS = ['stored', 'duplicates', 'rejected'] as const

export function ImportReport({ report, children }: { report: Import; children?: ReactNode }): ReactNode {
  const text = useStore($transferText)
  const formats = useStore($formats)
  const translate = useStore($serverText)
  const { status, source, encoding, reconciliation } = report
  const state = stateOf(report)
  const detail = [
    source && SOURCE_NAMES[source],
    encoding && text.readAs({ encoding }),
    formats.instant(report.createdAt),
  ]
    .filter(Boolean)
    .join(' · ')
  return (
    <ReportFrame name={report.name} detail={detail} status={text[state]} tone={STATE_TONES[state]}>
      {status === 'running' && <ProgressBar label={text.running} progress={report.progress} />}
      {status === 'failed' && <Notice tone={STATE_TONES[state]}>{translate(report.message)}</Notice>}
      {(state !== 'failed' || report.rejected > 0) && (
        <dl className="flex flex-wrap gap-x-6 gap-y-3">
          {COUNTS.map(name => (
            <div key={name} className="flex-1">
              <dt className="text-xs text-muted">{text[name]}</dt>
              <dd className="text-lg font-semibold tabular-nums">{formats.number(report[name])}</dd>
            </div>
          ))}
        </dl>
      )}
      {status === 'running' ? <RunningHint id={report.id} /> : <Reasons {...report} />}
      <KeptPrivate {...report.keptPrivate} />
      <ImportNotes {...report} />
      {reconciliation && <ReconciliationTable importId={report.id} {...reconciliation} />}
      {children}
    </ReportFrame>
  )
}

function stateOf({ status, failure, stored, duplicates, rejected }: Import): keyof typeof STATE_TONES {
  if (failure === 'cancelled') return 'stopped'
  if (status === 'done' && rejected > 0 && stored + duplicates === 0) return 'allRejected'
  return status === 'failed' && stored + duplicates > 0 ? 'partial' : status
}

function RunningHint({ id }: Pick<Import, 'id'>): ReactNode {
  const text = useStore($transferText)
  return (
    <div className="flex flex-wrap items-center justify-between gap-4">
      <p className="flex-1 basis-60 text-muted">{text.runningHint}</p>
      <Button isBusy={useStore(cancellingImport.$isBusy)} onClick={() => void cancelImport(id)}>
        {text.cancelImport}
      </Button>
    </div>
  )
}

function Reasons({ reasons, adjustments }: Pick<Import, 'reasons' | 'adjustments'>): ReactNode {
  const text = useStore($transferText)
  const adjustmentsText = useStore($adjustmentsText)
  const translate = useStore($serverText)
  return (
    <>
      <CountedList
        title={text.reasons}
        rows={reasons.map(row => ({ ...row, reason: translate(row.reason) }))}
      />
      <CountedList
        title={text.adjustments}
        rows={adjustments.map(({ field, outcome, reason, ...row }) => ({
          ...row,
          reason: `${adjustmentsText[outcome]({ field })} (${translate(reason)})`,
        }))}
      />
    </>
  )
}

function CountedList({ title, rows }: { title: string; rows: Import['reasons'] }): ReactNode {
  const text = useStore($transferText)
  const translate = useStore($serverText)
  const formats = useStore($formats)
  if (rows.length === 0) return null
  return (
    <div className="border-t border-line pt-3">
      <h4 className="text-xs text-muted">{title}</h4>
      <ul className="mt-2 grid grid-cols-1 gap-2">
        {rows.map(({ reason, count, firstPlace }) => (
          <li key={reason} className="flex justify-between gap-4">
            <div className="min-w-0 wrap-anywhere">
              <p>{reason}</p>
              <p className="text-xs text-muted">{text.firstAt({ place: translate(firstPlace) })}</p>
            </div>
            <span className="font-medium tabular-nums">{formats.number(count)}</span>
          </li>
        ))}
      </ul>
    </div>
  )
}
