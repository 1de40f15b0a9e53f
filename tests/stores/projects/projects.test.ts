import { expect, test } from 'vitest'
import { at, beat, MINUTE } from '../../support/heartbeats'
import { NOW } from '../../support/stint'
import { until } from '../../support/until'
import { openPage, ready, show } from '../support'

async function openProjects(heartbeats = []) {
  const page = await openPage({ now: NOW })
  const user = await page.signIn()
  if (heartbeats.length > 0) await user.send(heartbeats)
  const stores = {
    ...(await import('../../../src/stores/projects/projects')),
    ...(await import('../../../src/stores/projects/project')),
    ...(await import('../../../src/stores/projects/choices')),
    ...(await import('../../../src/stores/projects/updates')),
    ...(await import('../../../src/stores/projects/deletion')),
  }
  const { $connection } = await import('../../../src/stores/core/socket')
  page.$route.open('/app/projects')
  show(stores.$projects)
  await until('the socket connects', () => $connection.get() === 'connected')
  const { projects } = await ready(stores.$projects)

  async function expectSameAsReload() {
    const { data, revision } = (await user.get('/projects')).body
    expect((await ready(stores.$projects, all => all.revision === revision)).projects).toEqual(data)
  }
  async function remove(project, isConfirmed, meanwhile) {
    let isGone = false
    show(stores.$deletionPreview)
    stores.askToDelete(project, () => (isGone = true))
    // Nothing can be confirmed before its preview is shown.
    await stores.confirmDeletion()
    await until('the preview is shown', () => stores.$deletionPreview.get().isReady)
    expect(stores.$deletionPreview.get().loss.effect.total.before).toBe(project.stats.totalDuration)
    await meanwhile?.()
    await (isConfirmed ? stores.confirmDeletion() : stores.cancelDeletion())
    return isGone
  }
  return { ...page, ...stores, user, projects, expectSameAsReload, remove }
}

/** A project for each number, with that many minutes, one after the other. */
function projectsOf(lengths) {
  let time = at('00:00')
  const heartbeats = lengths.map((length, index) => {
    time += length * 60
    return { ...beat('00:00', `p${index}`), time: time - length * 60 }
  })
  return [...heartbeats, { ...heartbeats.at(-1), time }]
}

test('the list shows what a reload would, whatever arrives', async () => {
  const { stint, user, expectSameAsReload } = await openProjects()
  const typed = { line_additions: 3 }
  for (const upload of [
    [beat('17:50')],
    [beat('17:51')],
    [beat('17:52', 'shop', typed)],
    [beat('17:53', 'blog')],
    [beat('17:54', 'blog'), beat('17:55')],
    [beat('17:56', 'blog', typed)],
    [beat('17:57', 'blog'), beat('17:58')],
    [beat('17:45', 'notes')],
  ]) {
    await user.send(upload)
    await expectSameAsReload()
  }
  await user.put('/user/settings', { timezone: 'Asia/Tokyo' })
  await expectSameAsReload()
  stint.clock.advance(20 * MINUTE)
  await stint.runJobs()
  await expectSameAsReload()
})

test('steady typing moves the list without a fetch, and the debug panel keeps ten updates', async () => {
  const { stint, user, $projects, $receivedUpdates } = await openProjects([beat('17:46'), beat('17:47')])
  show($receivedUpdates)
  stint.logs.length = 0
  for (let minute = 48; minute < 60; minute++) await user.send([beat(`17:${minute}`)])
  await ready($projects, ({ projects }) => projects[0].stats.totalDuration === 13 * MINUTE)
  expect(stint.logs.filter(line => line.includes('/projects'))).toEqual([])
  expect($receivedUpdates.get().map(({ update }) => update.session.duration / MINUTE)).toEqual([
    13, 12, 11, 10, 9, 8, 7, 6, 5, 4,
  ])

  stint.clock.advance(20 * MINUTE)
  await stint.runJobs()
  await until('the session ends', () => $receivedUpdates.get()[0].event === 'session_update')
  expect($receivedUpdates.get()).toHaveLength(10)
})

test('loads every page', async () => {
  const { projects } = await openProjects(projectsOf(Array(506).fill(1)))
  expect(projects).toHaveLength(506)
})

test('sorts, and searches names and descriptions', async () => {
  const page = await openProjects(projectsOf([2, 9, 5]))
  const names = () =>
    show(page.$listedProjects)
      .get()
      .map(project => project.name)
  expect(names()).toEqual(['p2', 'p1', 'p0'])
  page.chooseProjectOrder('time')
  expect(names()).toEqual(['p1', 'p2', 'p0'])
  page.chooseProjectOrder('name')
  expect(names()).toEqual(['p0', 'p1', 'p2'])

  await page.user.put(`/projects/${page.projects[0].id}`, { description: 'Replaces p0' })
  await page.$projects.refresh()
  page.$projectSearch.set(' P0 ')
  expect(names()).toEqual(['p0', 'p2'])
})

test('deletes only after a yes, and keeps a project that it could not delete', async () => {
  const { stint, user, projects, remove, toasts, $projects } = await openProjects(projectsOf([1, 2]))
  expect(await remove(projects[0], false)).toBe(false)
  expect((await user.get('/projects')).body.total).toBe(2)
  expect(await remove(projects[0], true)).toBe(true)
  expect((await ready($projects)).projects).toMatchObject([{ name: 'p0' }])

  expect(await remove(projects[1], true, () => stint.app.close())).toBe(false)
  expect(toasts).toEqual(['Project deleted', 'Failed to delete project'])
  expect($projects.get().value.projects).toHaveLength(1)
})

test('a project’s page follows its own work, skips other work and notices its deletion', async () => {
  const { stint, user, projects, $route, $openProject } = await openProjects([beat('17:50'), beat('17:51')])
  const path = `/projects/${projects[0].id}`
  $route.open(`/app${path}?period=7days`)
  await ready(show($openProject))
  await user.send([beat('17:53', 'blog'), beat('17:54', 'blog')])
  const open = await ready($openProject, ({ revision }) => revision === 2)
  expect(open).toMatchObject({
    project: { stats: { totalDuration: 3 * MINUTE } },
    files: [{ duration: 3 * MINUTE }],
  })

  stint.logs.length = 0
  await user.send([beat('17:55', 'blog')])
  const { project, ...stats } = await ready($openProject, ({ revision }) => revision === 3)
  expect(stint.logs.filter(line => line.includes(path))).toEqual([])
  expect(stats).toEqual((await user.get(`${path}/stats?period=7days`)).body.data)

  await user.delete(`/projects/${project.id}`)
  expect(await ready($openProject, value => value === null)).toBeNull()
})

test('in Hours Only, a language shows its minutes too while it has under 10 hours', async () => {
  const { $formatLanguageTime, chooseTimeFormat } = await openProjects()
  const shown = () => [2, 599, 600].map(minutes => $formatLanguageTime.get()(minutes * MINUTE))
  chooseTimeFormat('hours')
  expect(shown()).toEqual(['0h (2m)', '10h (9h 59m)', '10h'])
  chooseTimeFormat('simple')
  expect(shown()).toEqual(['2m', '9h 59m', '10h 00m'])
})
