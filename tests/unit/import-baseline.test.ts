import { expect, test } from 'vitest'
import { makeBaseline } from '../../server/edges/imports/reconcile/baseline'
import { SourceHistory } from '../../server/edges/imports/reconcile/source-history'
import { dateToDay } from '../../src/shared/time'

/** Two sessions. The first crosses midnight in Berlin, and the second has no project. */
const TIMES = ['22:50:00', '22:51:00', '22:58:00', '23:01:00', '23:11:00', '23:30:00', '23:30:40']

async function fit(sourceSeconds, told = {}) {
  const history = new SourceHistory()
  history.isWakapi = true
  TIMES.forEach((time, index) =>
    history.addHeartbeat({
      timeMs: Date.parse(`2026-03-02T${time}Z`),
      role: 'person',
      sent: { project: index < 5 ? 'shop' : null },
      isWholeSecond: true,
    }),
  )
  history.addTotals({ days: [[dateToDay('2026-03-02'), sourceSeconds * 1000]] })
  const outcome = { source: 'server', sourceRules: { timezone: 'Europe/Berlin', ...told } }
  const { rule, isTimeoutInferred, periods } = await makeBaseline(history, outcome, 'UTC')
  const seconds = Object.fromEntries(periods[0].steps.map(([reason, ms]) => [reason, ms / 1000]))
  return [isTimeoutInferred && rule.timeoutMinutes, seconds]
}

test.each([
  ['its usual settings', 700, 10, {}],
  ['totals that it rounded down', 697, 10, { rounding: 3 }],
  ["a server in the user's zone", 520, 10, { midnight: 180 }],
  ['time with no project left out', 660, 10, { noProject: 40 }],
  ['a short timeout', 100, 2, {}],
  ['the old padding', 580, 2, { padding: -480 }],
  ['no rule at all', 5000, false, { unexplained: -4300 }],
])("a Wakapi's total is traced to %s", async (_cause, sourceSeconds, timeout, steps) => {
  expect(await fit(sourceSeconds)).toEqual([timeout, steps])
})

test('a gap that only whole seconds bring up to the timeout is put down to rounding', async () => {
  expect(await fit(1300, { idleTimeoutMinutes: 10 })).toEqual([false, { rounding: -600 }])
})
