import { expect, test } from 'vitest'
import { announceGoals } from '../../../server/features/goals/jobs'
import { restoreGoal } from '../../../server/features/goals/changes'
import { EVERY_WEEKDAY } from '../../../src/shared/goals'
import { DAY_MS } from '../../../src/shared/time'
import { MINUTE } from '../../support/heartbeats'
import { dataOf } from '../../support/invoices'
import { startWithUser } from '../../support/stint'
import { read } from '../../support/wakatime'
import { ACME, addCustomer, changeProject, merge, work } from '../customers/support'

const HOUR_A_MONTH = { kind: 'atLeast', period: 'month', target: 60 * MINUTE }
const goalsOf = async user => (await dataOf(user.get('/goals'))).goals
const minutesOf = async user => (await goalsOf(user)).map(goal => goal.current.duration / MINUTE)

test('a monthly goal judges whole calendar months, from the one in which it was set', async () => {
  const { stint, user } = await startWithUser()
  for (const day of ['2025-02-01', '2025-06-01', '2025-07-31', '2025-08-15', '2026-01-31', '2026-02-01'])
    await user.send(work(`${day}T09:00`, 60))
  await user.send(work('01T09:00', 55))
  const terms = { ...HOUR_A_MONTH, project: null, language: null, weekdays: EVERY_WEEKDAY }
  await restoreGoal(stint.services, user.id, { ...terms, id: 'old', createdMs: Date.parse('2025-06-20') })
  const [goal] = await goalsOf(user)
  expect(goal).toMatchObject({
    current: { start: '2026-03-01', duration: 55 * MINUTE, status: 'open' },
    streak: 2,
    bestStreak: 3,
  })
  expect(goal.earlier).toHaveLength(13)
  expect(goal.earlier[0]).toEqual({ start: '2025-02-01', duration: 60 * MINUTE, status: 'before' })
  expect((await dataOf(user.post('/goals', { ...HOUR_A_MONTH, target: 31 * DAY_MS }))).target).toBe(
    31 * DAY_MS,
  )
})

test('a goal counts the projects of its customer and label as they are now', async () => {
  const { stint, user } = await startWithUser()
  await user.send([...work('02T09:00', 40), ...work('03T09:00', 15, 'blog'), ...work('04T09:00', 10, 'wiki')])
  const acme = await addCustomer(user, { projects: ['shop', 'blog'] })
  await changeProject(user, 'blog', { labels: ['Work'] })
  for (const scope of [
    { customer: 'acme' },
    { label: 'work' },
    { customer: acme.id, label: 'work', project: 'shop' },
  ])
    await dataOf(user.post('/goals', { ...HOUR_A_MONTH, ...scope }))
  expect(await minutesOf(user)).toEqual([55, 15, 0])

  await changeProject(user, 'shop', { labels: ['work'] })
  await merge(user, 'wiki', 'blog')
  await dataOf(user.put(`/customers/${acme.id}`, { ...ACME, name: 'Acme Inc' }))
  expect(await minutesOf(user)).toEqual([65, 65, 40])
  await announceGoals(stint.services)
  expect((await dataOf(user.get('/notifications'))).map(each => each.message)).toEqual(
    expect.arrayContaining(['Goal reached: 1h this month (Acme Inc)', 'Goal reached: 1h this month (work)']),
  )

  const [ofCustomer, ofLabel] = await goalsOf(user)
  const { data } = await read(user.plugin, `/users/current/goals/${ofCustomer.id}`)
  expect(data).toMatchObject({
    title: 'Code at least 1 hr per month for Acme Inc',
    delta: 'month',
    projects: ['blog', 'shop'],
  })
  expect(data.chart_data.at(-1)).toMatchObject({
    actual_seconds: 65 * 60,
    range: { text: '2026-03-01 to 2026-03-31' },
  })

  // A released client knows neither field.
  const change = (goal, terms) => dataOf(user.put(`/goals/${goal.id}`, { ...HOUR_A_MONTH, ...terms }))
  expect(await change(ofCustomer, {})).toMatchObject({ customer: 'Acme Inc', customerId: acme.id })
  expect(await change(ofLabel, {})).toMatchObject({ label: 'work' })
  expect(await change(ofLabel, { label: null })).toMatchObject({ label: null, countedProjects: null })

  await dataOf(user.delete(`/customers/${acme.id}`))
  expect(await goalsOf(user)).toMatchObject([{ id: ofLabel.id }])
  await announceGoals(stint.services)
  expect(await stint.db.selectFrom('goals').select('id').execute()).toEqual([{ id: ofLabel.id }])
})
