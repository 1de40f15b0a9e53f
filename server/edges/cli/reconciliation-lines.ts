import type { Comparison, DifferenceReason, Reconciliation } from '../../../src/shared/api/imports'
import { createFormats } from '../../../src/shared/formats'
import { counted } from './terminal'

const { exactDuration } = createFormats('en', undefined)

const REASONS: Record<DifferenceReason, string> = {
  timeout: 'another idle timeout',
  padding: 'time that the source adds for each pause',
  midnight: 'gaps across midnight, which the source drops',
  noProject: 'time with no project, which the source leaves out',
  agents: "another way of counting agents' time",
  aiActivity: 'AI activity, which is not counted here',
  zone: 'another time zone or start of the day',
  otherActivity: 'activity that this import did not bring',
  rejected: 'rejected rows',
  missingDays: 'days that could not be fetched',
  erased: 'time that was erased here',
  corrections: 'corrections',
  rounding: "the source's whole seconds",
  unexplained: 'not explained',
}

const HEADINGS: Record<Reconciliation['sourceTotals'], string> = {
  monthly: "The source's totals beside Stint's:",
  overall: 'The source gives one total, and none by month:',
  none: "The source gives no totals of its own. These are Stint's:",
  unavailable: "The source failed to give its totals. These are Stint's:",
}

/** A table of the months and their total, and then the reasons for the total's difference. */
export function reconciliationLines({ sourceTotals, months, total, hiddenMonths }: Reconciliation): string[] {
  const isCompared = total.sourceDuration !== null
  const cells = [
    ['Month', 'Stint', 'Source', 'Difference'],
    ...[...months, { ...total, month: 'Total' }].map(row => [row.month, ...figuresOf(row)]),
  ]
  const table = cells.map(([month = '', ...figures]) =>
    figures
      .slice(0, isCompared ? undefined : 1)
      .reduce((line, each) => line + each.padStart(16), `  ${month.padEnd(7)}`),
  )
  return [
    HEADINGS[sourceTotals],
    ...table.map(line => line.trimEnd()),
    ...(hiddenMonths > 0 ? [`  The account's plan hides ${counted(hiddenMonths, 'earlier month')}.`] : []),
    ...total.reasons.map(({ reason, duration }) => `${signed(duration).padStart(16)}  ${REASONS[reason]}`),
  ]
}

function figuresOf({ sourceDuration, stintDuration }: Comparison): string[] {
  const own = exactDuration(stintDuration)
  return sourceDuration === null
    ? [own]
    : [own, exactDuration(sourceDuration), signed(stintDuration - sourceDuration)]
}

function signed(ms: number): string {
  return `${ms < 0 ? '-' : ms > 0 ? '+' : ''}${exactDuration(Math.abs(ms))}`
}
