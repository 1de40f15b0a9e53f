import { expect, test } from 'vitest'
import { createResetLink } from '../../../server/core/accounts/password-reset'
import { readUser } from '../../../server/core/accounts/users'
import { REVIEW_LINKS_MAX } from '../../../src/shared/review-limits'
import { sum } from '../../../src/shared/sum'
import { DAY_MS, toInstant } from '../../../src/shared/time'
import { agentBeats, agentStats, prompt } from '../../support/agents'
import { beats, MINUTE } from '../../support/heartbeats'
import { exportedText } from '../../support/import-runs'
import { PASSWORD, startWithUser } from '../../support/stint'
import { data, refusalOf, startWithAdmin } from '../admin/support'
import { endTrial } from '../tickets/support'

const work = (from, minutes, project, language = 'TypeScript') =>
  beats(from, minutes / 5 + 1, 300, project, { language, branch: 'secret-branch' })

const reviewOf = (user, year) => data(user.get(`/reviews/${year}`))
const share = (user, form) => data(user.post('/review-links', { year: 2026, ...form }))
const open = (stint, { token }) => stint.get(`/shared-reviews/${token}`)
const durations = rows => Object.fromEntries(rows.map(({ name, duration }) => [name, duration]))

async function expectToEqualStats(user, year) {
  const review = await reviewOf(user, year)
  const range = { start: review.range.start, end: review.range.end }
  const stats = await user.stats(range)
  const named = breakdown => durations(Object.entries(breakdown).map(([name, row]) => ({ name, ...row })))
  const { totalDuration, totalSessions } = stats.summary
  expect(review).toMatchObject({ totalDuration, totalSessions, range: stats.range })
  expect([review.daily, review.hourly]).toEqual([stats.daily, stats.hourly])
  expect(review.weekdays).toEqual(stats.weekdayHourly.map(sum))
  expect(durations(review.languages)).toEqual(named(stats.languageStats))
  expect(durations(review.projects)).toEqual(named(stats.projectStats))
  expect(review.monthly).toEqual(
    review.monthly.map((_, at) => sum(review.languages.map(each => each.monthly[at]))),
  )
  expect(review.agents?.duration ?? 0).toBe((await agentStats(user, range)).summary.duration)
  return review
}

test("a leap year has the stats' figures, in the user's days, through corrections and aliases", async () => {
  const { user } = await startWithUser({ timezone: 'America/New_York' })
  await data(user.put('/user/settings', { dayStartsAtHour: 4 }))
  const fortnight = Array.from({ length: 14 }, (_, day) =>
    work(toInstant(Date.parse('2024-02-20T15:00Z') + day * DAY_MS), 10, 'shop', day < 7 ? 'Python' : 'Rust'),
  )
  await user.send([
    // At 02:00 on a first of January, the old year's last day is not over.
    ...work('2024-01-01T07:00Z', 20, 'shop'),
    ...work('2025-01-01T07:00Z', 10, 'shop'),
    ...fortnight.flat(),
    ...work('2024-06-03T15:00Z', 60, '__proto__'),
    prompt('2024-07-01T15:00Z', 'one'),
    ...agentBeats('2024-07-01T15:00:01Z', 7, 300, 'one'),
  ])
  await data(
    user.post('/corrections', { kind: 'remove', start: '2024-07-01T14:00:00Z', end: '2024-07-01T16:00:00Z' }),
  )

  expect(await expectToEqualStats(user, 2024)).toMatchObject({
    range: { start: '2024-01-01', end: '2024-12-31' },
    daily: { length: 366 },
    isFinished: true,
    totalDuration: 210 * MINUTE,
    previousDuration: 20 * MINUTE,
    activeDays: 16,
    longestStreak: { days: 14, start: '2024-02-20', end: '2024-03-04' },
    longestSession: { date: '2024-06-03', duration: 60 * MINUTE },
    bestDay: { date: '2024-06-03', duration: 60 * MINUTE },
    monthly: [0, 100, 40, 0, 0, 60, 0, 0, 0, 0, 0, 10].map(minutes => minutes * MINUTE),
    // The first eight active days have 80 minutes, and the last eight 130.
    languages: [
      { name: 'Python', change: expect.closeTo(-70 / 80) },
      { name: 'Rust', change: expect.closeTo(60 / 130 - 10 / 80) },
      { name: 'TypeScript', change: expect.closeTo(70 / 130) },
    ],
    agents: { duration: 30 * MINUTE + 1000, sessions: 1, prompts: 1, names: ['Claude Code'] },
    years: [2024, 2023],
  })

  await data(user.post('/aliases', { kind: 'language', from: 'Rust', into: 'Python' }))
  await data(user.post('/corrections', { kind: 'merge', from: '__proto__', into: 'shop' }))
  await data(
    user.post('/corrections', { kind: 'remove', start: '2024-02-29T14:00:00Z', end: '2024-02-29T16:00:00Z' }),
  )
  expect(await expectToEqualStats(user, 2024)).toMatchObject({
    longestStreak: { days: 9, end: '2024-02-28' },
    languages: [{ name: 'Python', duration: 130 * MINUTE }, { name: 'TypeScript' }],
    projects: [{ name: 'shop', duration: 200 * MINUTE }],
  })
  expect(await expectToEqualStats(user, 2023)).toMatchObject({
    longestStreak: { days: 1, start: '2023-12-31' },
    longestSession: { date: '2023-12-31' },
    languages: [{ change: null }],
  })
  expect(await expectToEqualStats(user, 2025)).toMatchObject({
    totalDuration: 0,
    longestStreak: null,
    longestSession: null,
    bestDay: null,
    agents: null,
    languages: [],
  })
})

test('the current year ends today, and a plan cuts it for the owner and for a link', async () => {
  const { stint, user } = await startWithUser()
  const languages = ['Go', 'C', 'Java', 'Ruby', 'PHP', 'Dart', 'Lua', null]
  await user.send([
    ...work('2025-03-12T10:00Z', 5, 'shop'),
    ...work('2025-03-13T10:00Z', 10, 'shop'),
    ...languages.flatMap((name, index) => work(`2026-01-0${index + 1}T10:00Z`, 40 - 5 * index, 'shop', name)),
    // This session is still running.
    ...work('2026-03-12T17:00Z', 60, 'shop', 'Go'),
  ])
  const review = await reviewOf(user, 2026)
  expect(review).toMatchObject({
    range: { start: '2026-01-01', end: '2026-03-12' },
    isFinished: false,
    totalDuration: 240 * MINUTE,
    totalSessions: 8,
    longestSession: { duration: 40 * MINUTE },
    previousDuration: 5 * MINUTE,
  })
  expect(review.languages.slice(5)).toMatchObject([
    { name: 'Dart' },
    { name: 'Other', duration: 15 * MINUTE },
  ])
  for (const year of [2027, 1969, 'last'])
    expect(await refusalOf(user.get(`/reviews/${year}`))).toBe('400 invalid_input')
  expect(await refusalOf(user.post('/review-links', { year: 2027 }))).toBe('400 invalid_input')

  const [current, past] = [await share(user), await share(user, { year: 2025 })]
  await endTrial(stint, user)
  const cut = { range: { start: '2026-02-11' }, totalDuration: 60 * MINUTE, daily: { length: 30 } }
  expect(await reviewOf(user, 2026)).toMatchObject({
    ...cut,
    shownFrom: '2026-02-11',
    previousDuration: null,
    years: [2026],
  })
  expect(await data(open(stint, current))).toMatchObject(cut)
  expect(await refusalOf(user.get('/reviews/2025'))).toBe('403 plan_required')
  expect(await refusalOf(user.post('/review-links', { year: 2025 }))).toBe('403 plan_required')
  expect(await refusalOf(open(stint, past))).toBe('404 not_found')
})

test('a link names only the picked projects, also after a merge or an erasure', async () => {
  const { stint, root, ada } = await startWithAdmin()
  await ada.send([
    ...work('09:00', 30, 'shop'),
    ...work('11:00', 20, 'secret-client'),
    ...agentBeats('13:00', 3, 300, 'one', {}, 'secret-agents'),
  ])
  const own = await reviewOf(ada, 2026)
  const [shop] = own.projects
  const [plain, named] = [await share(ada, { showsAgents: false }), await share(ada, { projects: [shop.id] })]
  expect(await refusalOf(root.post('/review-links', { year: 2026, projects: [shop.id] }))).toBe(
    '400 invalid_input',
  )

  const { body, headers } = await open(stint, named)
  const { previousDuration, years, ...figures } = own
  expect(body.data).toEqual({
    ...figures,
    range: { start: '2026-01-01', end: '2026-03-12' },
    projects: [{ name: 'shop', duration: 30 * MINUTE, color: shop.color }],
  })
  expect(headers['cache-control']).toContain('no-store')
  expect(JSON.stringify(body)).not.toMatch(/secret|a\.ts|@example/)
  expect(await data(open(stint, plain))).toMatchObject({ projects: [], agents: null })

  async function expectNames(names) {
    const listed = (await data(ada.get('/review-links'))).find(link => link.id === named.id)
    for (const { projects } of [listed, await data(open(stint, named))])
      expect(projects.map(project => project.name)).toEqual(names)
  }
  const merge = await data(ada.post('/corrections', { kind: 'merge', from: 'shop', into: 'secret-client' }))
  await expectNames([])
  await data(ada.delete(`/corrections/${merge.id}`))
  await expectNames(['shop'])
  await data(ada.delete(`/projects/${shop.id}`))
  expect((await data(open(stint, named))).totalDuration).toBe(20 * MINUTE)
  await ada.send(work('15:00', 10, 'shop'))
  await expectNames([])
})

test('a link ends with its revocation, a suspension, a reset or its account, and its token is kept secret', async () => {
  const { stint, root, ada, signIn, audit } = await startWithAdmin()
  const statusOf = async link => (await open(stint, link)).status
  const [first, second] = [await share(ada), await share(ada)]
  expect(first.url).toMatch(/\/app\/year\/shared\?token=[\w-]{32}$/)
  expect(await refusalOf(root.delete(`/review-links/${first.id}`))).toBe('404 not_found')
  await data(ada.delete(`/review-links/${first.id}`))
  expect(await Promise.all([first, second, { token: 'a%00' }].map(statusOf))).toEqual([404, 200, 404])

  const { key } = await data(ada.post('/user/api-keys', { name: 'Script', scopes: ['read', 'manage'] }))
  const byKey = stint.get('/review-links', undefined, { authorization: `Bearer ${key}` })
  expect(await refusalOf(byKey)).toBe('403 sign_in_needed')
  const exported = await exportedText(stint, ada)
  expect(exported).toContain('"kind":"reviewLink"')
  expect(JSON.stringify([exported, stint.logs, await audit()])).not.toContain(second.token)

  await data(root.post('/admin/users/ada/suspend'))
  expect(await statusOf(second)).toBe(404)
  await data(root.post('/admin/users/ada/resume'))
  expect(await statusOf(second)).toBe(200)

  const { url } = await createResetLink(
    stint.services,
    await readUser(stint.db, ada.id),
    'https://example.com',
  )
  const proof = Object.fromEntries(new URLSearchParams(new URL(url).hash.slice(1)))
  await data(stint.post('/user/reset-password', { ...proof, newPassword: PASSWORD, revokeApiKeys: true }))
  expect(await statusOf(second)).toBe(404)
  for (const action of ['review_link_created', 'review_link_revoked'])
    expect(await audit(`action=${action}`)).toHaveLength(2)

  const again = await stint.asUser((await signIn('ada')).body.token)
  const links = []
  while (links.length < REVIEW_LINKS_MAX) links.push(await share(again))
  expect(await refusalOf(again.post('/review-links', { year: 2026 }))).toBe('409 limit_reached')
  await data(again.delete('/user/account'))
  expect(await statusOf(links[0])).toBe(404)
  expect(await stint.dump()).not.toContain(links[0].token)
})

test('on a private server a link opens only for those who are signed in', async () => {
  const { stint, root, ada } = await startWithAdmin({ env: { STINT_PRIVATE: 'on' } })
  const link = await share(ada)
  expect([(await open(stint, link)).status, (await open(root, link)).status]).toEqual([401, 200])
})
