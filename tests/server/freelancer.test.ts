import { expect, test } from 'vitest'
import { readUser } from '../../server/core/accounts/users'
import { composeReport } from '../../server/features/reports/letter'
import { renderText } from '../../server/platform/mail/letter'
import { sum } from '../../src/shared/sum'
import { agentBeats, CODEX, prompt } from '../support/agents'
import { beats, MINUTE, minutes, minutesByDay } from '../support/heartbeats'
import { dataOf, issue, itemsOf } from '../support/invoices'
import { pagesOf } from '../support/pdf'
import { startWithUser } from '../support/stint'

const inBerlin = time => `2026-${time}:00+01:00`
const typing = (from, length, project, branch) =>
  beats(inBerlin(from), length / 5 + 1, 300, project, { branch })
const agent = (from, length, project, branch, fields = {}) => [
  prompt(inBerlin(from), branch, { branch, ...fields }, project),
  ...agentBeats(inBerlin(from), length + 1, 60, branch, { branch, ...fields }, project).slice(1),
]

/**
 * In minutes, by hand. Each prompt takes the three minutes up to the next keystroke for its own ticket.
 *
 *             Feb 28  Mar 1  Mon 9  Tue 10  Wed 11  Thu 12   March   Agents
 *   no ticket     30     30                                     30
 *   ACME-1                     180                       3     183       60
 *   ACME-2                              90      60       3     153       90
 *   GLX-7                       90                     114     204       30
 */
const WORK = [
  ...typing('02-28T23:30', 60, 'shop', 'main'),
  ...typing('03-09T09:00', 180, 'shop', 'ACME-1-login'),
  ...typing('03-09T14:00', 90, 'api', 'GLX-7-export'),
  ...typing('03-10T22:30', 150, 'shop', 'ACME-2-cart'),
  ...typing('03-12T09:00', 120, 'api', 'GLX-7-export'),
  ...agent('03-12T09:02', 60, 'shop', 'ACME-1-login'),
  ...agent('03-12T09:12', 90, 'shop', 'ACME-2-cart'),
  ...agent('03-12T09:22', 30, 'api', 'GLX-7-export', { user_agent: CODEX }),
]
const WEEK = [270, 90, 60, 120]

test("every reader gives the figures of a freelancer's month that were worked out by hand", async () => {
  const { stint, user } = await startWithUser({ timezone: 'Europe/Berlin' })
  const get = path => dataOf(user.get(path))
  const inMinutes = list => list.map(ms => ms / MINUTE)
  const terms = { hourlyRate: 100_00, agentHourlyRate: 20_00, currency: 'USD' }
  const budget = { period: 'month', hours: 7 }
  const acme = await dataOf(user.post('/customers', { name: 'Acme', projects: ['shop'], budget, ...terms }))
  await dataOf(
    user.post('/customers', { name: 'Globex', projects: ['api'], hourlyRate: 80_00, currency: 'EUR' }),
  )
  await user.send(WORK.toReversed())

  const month = await user.stats({ period: 'thisMonth' })
  expect(minutes(month.projectStats)).toEqual({ shop: 366, api: 204 })
  expect(Object.values(minutesByDay(month))).toEqual([30, ...WEEK])
  const today = await get('/dashboard/today')
  expect(inMinutes([today.duration, sum(today.blocks.map(block => block.duration))])).toEqual([120, 120])
  expect(today.week.projects.map(({ durations }) => inMinutes(durations))).toEqual([
    [180, 90, 60, 6],
    [90, 0, 0, 114],
  ])
  expect(inMinutes((await get('/balances')).balances.map(each => each.budgetUsed ?? each.duration))).toEqual([
    366, 204,
  ])

  const day = await get('/timeline')
  expect(inMinutes([...day.lanes, ...day.agents.lanes].map(lane => lane.duration))).toEqual([
    114, 6, 90, 60, 30,
  ])
  expect(inMinutes((await get('/timeline/week')).days.map(each => each.total))).toEqual([...WEEK, 0, 0, 0])

  const report = '/reports?period=thisMonth&groupBy=customer,ticket'
  const rows = [
    ['Acme', 'ACME-1', 183, 60],
    ['Acme', 'ACME-2', 153, 90],
    ['Acme', null, 30, 0],
    ['Globex', 'GLX-7', 204, 30],
  ]
  expect(
    (await get(report)).rows.map(row => [
      row.customer,
      row.ticket,
      ...inMinutes([row.duration, row.agentDuration]),
    ]),
  ).toEqual(rows)
  const csv = (await user.get(`${report}&format=csv`)).body.trim().split('\r\n').slice(1)
  expect(
    csv
      .map(line => line.split(','))
      .map(([customer, ticket, ms, , agentMs]) => [customer, ticket || null, ...inMinutes([ms, agentMs])]),
  ).toEqual(rows)

  const agents = await get('/agents/stats?period=thisMonth')
  expect(agents.summary).toMatchObject({ duration: 180 * MINUTE, sessions: 3, prompts: 3 })
  expect(minutes(agents.projectStats)).toEqual({ shop: 150, api: 30 })

  const year = await get('/reviews/2026')
  expect(
    inMinutes([...year.monthly.slice(0, 3), year.agents.duration, year.longestSession.duration]),
  ).toEqual([0, 30, 570, 180, 180])
  expect(year.longestStreak).toEqual({ days: 4, start: '2026-03-09', end: '2026-03-12' })

  const wakatime = path => dataOf(user.plugin.get(`/users/current/${path}`))
  const summaries = await wakatime('summaries?start=2026-03-09&end=2026-03-12')
  expect(summaries.map(each => each.grand_total.total_seconds / 60)).toEqual(WEEK)
  expect((await wakatime('durations?date=2026-03-11')).map(each => each.duration / 60)).toEqual([60])
  const totals = [
    (await wakatime('statusbar/today')).grand_total,
    await wakatime('stats/last_7_days'),
    await wakatime('all_time_since_today'),
  ]
  expect(totals.map(each => each.total_seconds / 60)).toEqual([120, 540, 600])

  const week = { cadence: 'weekly', start: '2026-03-09', end: '2026-03-15' }
  const letter = await composeReport(stint.services, await readUser(stint.db, user.id), week, 'Week')
  const mail = renderText({ ...letter, language: 'en', footnote: '' })
  // Acme owes February's half hour too.
  for (const part of [
    '9h 00m',
    'shop: 5h 36m',
    'api: 3h 24m',
    'Agent time: 3h 00m',
    'Acme: 6h 06m of 7h',
    'Acme: $710.00',
    'Globex: €272.00',
  ])
    expect(mail).toContain(part)

  const { draft } = await get(`/customers/${acme.id}/unbilled`)
  const march = await dataOf(user.post('/invoices', { ...draft, start: '2026-03-01', groupBy: 'ticket' }))
  const invoice = await dataOf(issue(user, march))
  expect(itemsOf(invoice).slice(0, 3)).toEqual([
    ['ACME-1', 3.05, 305_00],
    ['ACME-2', 2.55, 255_00],
    ['No ticket', 0.5, 50_00],
  ])
  const pdf = await stint.app.inject({
    url: `/api/v1/invoices/${invoice.id}/pdf`,
    headers: { authorization: `Bearer ${user.token}` },
  })
  expect((await pagesOf(pdf.rawPayload))[0]).toMatch(/ACME-1.*\$305\.00.*ACME-2.*\$255\.00.*Total.*\$660\.00/)
  expect((await get(`/customers/${acme.id}/unbilled`)).subtotal).toBe(50_00)
})
