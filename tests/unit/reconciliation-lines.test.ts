import { expect, test } from 'vitest'
import { reconciliationLines } from '../../server/edges/cli/reconciliation-lines'

const own = { sourceDuration: null, stintDuration: 660_000, reasons: [] }
const linesOf = (sourceTotals, total) =>
  reconciliationLines({ sourceTotals, total, months: [{ ...own, month: '2026-03' }], hiddenMonths: 0 }).map(
    line => line.trim().replace(/ +/g, ' '),
  )

test("the command prints the source's total with the reasons, or says that it gave none", () => {
  const reasons = [
    { reason: 'timeout', duration: 600_000 },
    { reason: 'padding', duration: -240_000 },
  ]
  expect(linesOf('overall', { ...own, sourceDuration: 300_000, reasons }).slice(1)).toEqual([
    'Month Stint Source Difference',
    '2026-03 11m 00s',
    'Total 11m 00s 5m 00s +6m 00s',
    '+10m 00s another idle timeout',
    '-4m 00s time that the source adds for each pause',
  ])
  expect(linesOf('none', own).slice(0, 2)).toEqual([
    expect.stringContaining('gives no totals'),
    'Month Stint',
  ])
})
