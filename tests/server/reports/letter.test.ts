import { expect, test } from 'vitest'
import { readUser } from '../../../server/core/accounts/users'
import { composeReport } from '../../../server/features/reports/letter'
import { renderHtml } from '../../../server/platform/mail/html'
import { renderText } from '../../../server/platform/mail/letter'
import { PROJECT_COLORS } from '../../../src/shared/project-colors'
import { agentBeats } from '../../support/agents'
import { beats, MINUTE } from '../../support/heartbeats'
import { startWithUser } from '../../support/stint'

test("the weekly mail has the dashboard's parts in its order, and only those that are in use", async () => {
  const { stint, user } = await startWithUser({}, { now: '2026-03-09T07:00:00Z' })
  async function compose() {
    const report = { cadence: 'weekly', start: '2026-03-09', end: '2026-03-15' }
    const content = await composeReport(stint.services, await readUser(stint.db, user.id), report, 'Week')
    return { ...content, language: 'en', footnote: '' }
  }
  const goal = { kind: 'atLeast', target: 45 * MINUTE }
  for (const terms of [
    { period: 'day', weekdays: [0, 1, 2] },
    { period: 'week', kind: 'atMost', project: 'acme' },
    { period: 'month', target: 600 * MINUTE },
  ])
    await user.post('/goals', { ...goal, ...terms })
  stint.clock.set('2026-03-16T08:00:00Z')
  await user.send([
    ...beats('2026-02-17T10:00:00Z', 3, 600, 'blog'),
    ...beats('2026-03-03T10:00:00Z', 5, 600, 'blog'),
    ...beats('2026-03-10T10:00:00Z', 7, 600, 'acme'),
    ...beats('2026-03-11T10:00:00Z', 3, 600, 'blog'),
  ])
  expect((await compose()).lists.map(list => list.title)).toEqual([
    'Day by day',
    'Projects',
    'Goals',
    'Languages',
  ])

  await user.send(agentBeats('2026-03-12T10:00:00Z', 4, 600, 'session-1'))
  const customer = { hourlyRate: 90_00, currency: 'USD' }
  await user.post('/customers', {
    ...customer,
    name: 'Acme',
    projects: ['acme'],
    budget: { period: 'month', hours: 1.1 },
  })
  await user.post('/customers', {
    name: 'Friend',
    projects: ['blog'],
    hourlyRate: 0,
    currency: 'USD',
    budget: { period: 'total', hours: 50 },
  })
  const letter = await compose()
  expect(renderText(letter)).toContain('100% more than in the 7 days before. Your usual week has 30m.')
  expect(renderText({ ...letter, paragraphs: [], figures: [], lists: letter.lists.slice(1) })).toBe(`Projects
- acme: 1h 00m
- blog: 20m

Goals
- At least 45m a day: 1 of 3 met
- At most 45m a week (acme): 1h 00m, missed
- At least 10h a month: 2h 00m so far

Agents
- Agent time: 30m
- Tokens: 0

Budgets
- Acme: 1h 00m of 1h 06m

Unbilled, before tax
- Acme: $90.00

Languages
- TypeScript: 1h 20m
`)
  expect(renderHtml(letter).split(PROJECT_COLORS.amber)).toHaveLength(1 + 2)
})
