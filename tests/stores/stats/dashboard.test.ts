import { expect, test } from 'vitest'
import { beat, MINUTE } from '../../support/heartbeats'
import { NOW } from '../../support/stint'
import { until } from '../../support/until'
import { openPage, ready, show } from '../support'

async function openDashboard() {
  const page = await openPage({ now: NOW })
  const user = await page.signIn()
  const store = await import('../../../src/stores/stats/dashboard')
  const { $connection } = await import('../../../src/stores/core/socket')
  page.$route.open('/app/dashboard')
  const { $today } = await import('../../../src/stores/stats/today')
  for (const each of [store.$dashboardStats, store.$dashboardSeries, store.$recentSessions, $today])
    show(each)
  await until('the socket connects', () => $connection.get() === 'connected')
  await ready(store.$dashboardStats)

  async function expectSameAsReload(period = '30days') {
    const reloaded = await user.stats({ period, limit: 100 })
    expect(await ready(store.$dashboardStats, stats => stats.revision === reloaded.revision)).toEqual(
      reloaded,
    )
    for (const [each, path] of [
      [$today, 'today'],
      [store.$dashboardSeries, `series?period=${period}`],
      [store.$recentSessions, `sessions?period=${period}`],
    ]) {
      const { data } = (await user.get(`/dashboard/${path}`)).body
      expect(await ready(each, value => value.revision === data.revision)).toEqual(data)
    }
  }
  return { ...page, ...store, user, expectSameAsReload }
}

test('shows what a reload would after live work, a late upload, a new timeout and the end of a session', async () => {
  const { stint, user, expectSameAsReload, $dashboardStats } = await openDashboard()
  for (const item of [
    beat('17:50'),
    beat('17:51'),
    beat('17:52'),
    beat('17:53', 'blog'),
    beat('17:40'),
    beat('17:54'),
  ]) {
    await user.send([{ ...item, characters_typed: 5 }])
    await expectSameAsReload()
  }
  await user.put('/user/settings', { idleTimeoutMinutes: 8 })
  await expectSameAsReload()
  stint.clock.advance(2 * MINUTE)
  await stint.runJobs()
  await expectSameAsReload()
  expect($dashboardStats.get().value).toMatchObject({
    liveSession: null,
    summary: { totalSessions: 1, totalDuration: 4 * MINUTE },
  })
})

test('steady typing in one file moves the figures without a fetch', async () => {
  const { stint, user, $dashboardStats, expectSameAsReload } = await openDashboard()
  const { $todayAgentStats } = await import('../../../src/stores/agents/stats')
  show($todayAgentStats)
  await user.send([beat('17:50'), beat('17:51')])
  await expectSameAsReload()
  await ready($todayAgentStats, stats => stats.revision === 1)
  stint.logs.length = 0
  for (const time of ['17:52', '17:53']) await user.send([beat(time)])
  await ready($dashboardStats, stats => stats.summary.totalDuration === 3 * MINUTE)
  expect(stint.logs.filter(line => /\/(stats|series|sessions)\b/.test(line))).toEqual([])
  await expectSameAsReload()
  expect(await ready($todayAgentStats)).toEqual((await user.get('/agents/stats?period=today')).body.data)
})

test('catches up after a burst of uploads during a change of period', async () => {
  const { user, expectSameAsReload, $route } = await openDashboard()
  const uploads = Promise.all(Array.from({ length: 10 }, (_, minute) => user.send([beat(`17:5${minute}`)])))
  ;(await import('../../../src/stores/core/span')).chooseSpan({ period: 'yearly' })
  await uploads
  await expectSameAsReload('yearly')
  expect($route.get().search).toEqual({ period: 'yearly' })
})

test('keeps its figures through an outage, and says that they may be old', async () => {
  const { stint, $dashboardStats } = await openDashboard()
  await stint.app.close()
  await $dashboardStats.refresh()
  expect($dashboardStats.get()).toMatchObject({ status: 'ready', error: { failure: { code: 'offline' } } })
})

test("missing names are shown in the user's language, and a user's own names as they are", async () => {
  await openPage()
  const { $chosenLanguage } = await import('../../../src/i18n/locale')
  const { $labels } = await import('../../../src/stores/core/labels')
  $chosenLanguage.set('de')
  await until('German has loaded', () => show($labels).get().name('Unknown') === 'Unbekannt')
  const { name, language, folder } = $labels.get()
  expect([language('Other'), folder('Unknown/src')]).toEqual(['Sonstige', 'Unbekannt/src'])
  expect([name('Other'), folder('Unknowns/Unknown')]).toEqual(['Other', 'Unknowns/Unknown'])
})
