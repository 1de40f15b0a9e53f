import { sql } from 'kysely'
import { describe, expect, test } from 'vitest'
import { eraseProject } from '../../../server/features/erasure/erase-time'
import { rebuildTimeline } from '../../../server/time/timeline/rebuild'
import { verifyTimeline } from '../../../server/time/timeline/verify'
import { at, beat, beats, MINUTE, minutes, minutesByDay } from '../../support/heartbeats'
import { exportedText, importFile } from '../../support/import-runs'
import { startWithUser } from '../../support/stint'
import { upTo } from '../../support/storage'
import { until } from '../../support/until'

const instant = time => new Date(at(time) * 1000).toISOString()
const between = (start, end) => ({ start: instant(start), end: instant(end) })

async function correct(user, body) {
  const { status, body: answer } = await user.post('/corrections', body)
  expect(status, answer.message).toBe(201)
  return answer.data
}

const byProject = async user => minutes((await user.stats()).projectStats)
const figures = async user => ({ ...(await user.stats()), revision: 0 })
const projectList = async user => (await user.get('/projects')).body.data
const rankedMinutes = async user =>
  (await user.get('/leaderboard?range=global')).body.data[0].duration / MINUTE

/** An hour of `shop` from 10:00, then half an hour of `blog`. */
async function startWithMorning() {
  const { stint, user } = await startWithUser()
  await user.send([...beats('10:00', 12, 300), ...beats('11:00', 7, 300, 'blog')])
  return { stint, user }
}

describe('each kind', () => {
  test.each([
    [{ kind: 'move', ...between('10:02', '10:22'), project: 'Blog' }, { blog: 50, shop: 40 }, 90],
    [
      { kind: 'move', ...between('10:50', '11:10'), project: 'new', from: 'blog' },
      { shop: 60, blog: 20, new: 10 },
      90,
    ],
    [{ kind: 'remove', ...between('10:50', '11:10') }, { shop: 50, blog: 20 }, 70],
    [{ kind: 'remove', ...between('10:50', '11:10'), project: 'SHOP' }, { shop: 50, blog: 30 }, 80],
    [{ kind: 'add', ...between('11:20', '12:00'), project: 'calls' }, { shop: 60, calls: 40, blog: 20 }, 90],
    [{ kind: 'merge', from: 'blog', into: 'shop' }, { shop: 90 }, 90],
    [{ kind: 'merge', from: 'blog', into: 'Journal' }, { shop: 60, Journal: 30 }, 90],
  ])('%j is previewed, reaches every reader and is undone', async (body, expected, ranked) => {
    const { stint, user } = await startWithMorning()
    const [before, projectsBefore, stored] = [
      await figures(user),
      await projectList(user),
      await stint.dump(),
    ]

    const preview = await user.post('/corrections?preview=true', body)
    expect(preview.body.data.id).toBeNull()
    expect(await stint.dump()).toBe(stored)

    const { id, effect } = await correct(user, body)
    expect(effect).toEqual(preview.body.data.effect)
    const foreseen = minutes(before.projectStats)
    for (const change of effect.projects)
      foreseen[change.project] = (foreseen[change.project] ?? 0) + (change.after - change.before) / MINUTE
    expect(Object.fromEntries(Object.entries(foreseen).filter(([, time]) => time))).toEqual(expected)
    expect(await byProject(user)).toEqual(expected)

    const listed = (await projectList(user)).map(({ name, stats }) => [name, stats.totalDuration / MINUTE])
    expect(Object.fromEntries(listed)).toEqual(expected)
    const summary = await user.plugin.get('/users/current/summaries?start=2026-03-12&end=2026-03-12')
    expect(
      Object.fromEntries(summary.body.data[0].projects.map(each => [each.name, each.total_seconds / 60])),
    ).toEqual(expected)
    const durations = {}
    for (const each of (await user.plugin.get('/users/current/durations?date=2026-03-12')).body.data) {
      durations[each.project] = (durations[each.project] ?? 0) + each.duration / 60
    }
    expect(durations).toEqual(expected)
    const profile = await stint.get(`/users/${user.username}/all_time_since_today`)
    expect(profile.body.data.total_seconds / 60).toBe(Object.values(expected).reduce((a, b) => a + b))
    expect(await rankedMinutes(stint)).toBe(ranked)
    expect((await user.get('/corrections')).body).toMatchObject({ total: 1, data: [{ id, ...body }] })

    expect((await (await stint.signUp()).delete(`/corrections/${id}`)).status).toBe(404)
    expect((await user.delete(`/corrections/${id}`)).status).toBe(200)
    expect(await figures(user)).toEqual(before)
    expect(await projectList(user)).toEqual(projectsBefore)
    expect((await user.delete(`/corrections/${id}`)).status).toBe(404)
  })

  test('a day never holds more than its length, and added time is marked', async () => {
    const { user } = await startWithMorning()
    await user.send(beats('2026-03-11T09:00:00Z', 5, 300))
    const day = { kind: 'add', ...between('2026-03-11T00:00:00Z', '00:00'), project: 'offsite' }
    await correct(user, day)
    await correct(user, day)
    await correct(user, { kind: 'add', ...between('11:30', '11:45'), project: 'blog', note: 'Review' })

    const stats = await user.stats()
    expect(minutesByDay(stats)).toEqual({ '2026-03-11': 1440, '2026-03-12': 105 })
    expect(minutes(stats.categoryStats)).toEqual({ 'added by hand': 1455, coding: 90 })
    expect(stats.codingStats.map(each => each.addedDuration / MINUTE)).toEqual([15, 1440])
    expect((await user.stats({ period: 'all', editor: 'Unknown' })).summary.totalDuration).toBe(
      stats.editorStats.Unknown.duration,
    )
    expect((await user.get('/suspect-sessions')).body.data).toEqual([])

    await user.send(beats('14:00', 2, 60, 'shop', { category: 'Added by hand' }))
    expect(minutes((await user.stats()).categoryStats).coding).toBe(91)
  })

  test('a moved file keeps its folder', async () => {
    const { user } = await startWithMorning()
    await correct(user, { kind: 'move', ...between('10:00', '11:00'), project: 'store' })
    expect(minutes((await user.stats()).folderStats)).toEqual({ 'store/src': 60, 'blog/src': 30 })
  })

  test('a name that ends in half an emoji is measured as it is stored', async () => {
    const { stint, user } = await startWithMorning()
    await correct(user, { kind: 'move', ...between('10:00', '10:30'), project: 'a\ud83d' })
    expect(await byProject(user)).toEqual({ shop: 30, blog: 30, 'a\ufffd': 30 })
    expect(await verifyTimeline(stint.services, user.id)).toEqual([])
  })

  test('later heartbeats follow a rename, which keeps the description and shows a visitor no old name', async () => {
    const { stint, user } = await startWithMorning()
    const shop = (await projectList(user)).find(({ name }) => name === 'shop')
    await user.put(`/projects/${shop.id}`, { description: 'Sells things', isPublic: true })
    await correct(user, { kind: 'merge', from: 'shop', into: 'store' })
    await correct(user, { kind: 'merge', from: 'store', into: 'Market' })
    await user.send(beats('15:00', 3, 300, 'SHOP'))

    expect(await byProject(user)).toEqual({ Market: 70, blog: 30 })
    expect((await user.stats({ period: 'all', project: 'shop' })).summary.totalDuration).toBe(70 * MINUTE)
    expect((await projectList(user))[0]).toMatchObject({
      name: 'Market',
      description: 'Sells things',
      createdAt: instant('10:00'),
    })
    const profile = (await stint.get(`/profiles/${user.username}`)).body
    expect(JSON.stringify(profile)).toContain('Market')
    expect(JSON.stringify(profile)).not.toMatch(/shop|store/)
  })
})

test('what makes no sense is refused by name and changes nothing', async () => {
  const { stint, user } = await startWithMorning()
  await correct(user, { kind: 'merge', from: 'a', into: 'b' })
  await correct(user, { kind: 'merge', from: 'b', into: 'c' })
  const stored = await stint.dump()
  const hour = between('10:00', '11:00')
  for (const [body, field, words, code = 'invalid_input'] of [
    [{ kind: 'remove', ...between('11:00', '10:00') }, 'end', 'after start', 'interval_empty'],
    [{ kind: 'remove', ...between('11:00', '11:00') }, 'end', 'after start', 'interval_empty'],
    [{ kind: 'add', ...between('17:00', '19:00'), project: 'x' }, 'end', 'future', 'in_future'],
    [{ kind: 'add', ...between('19:00', '20:00'), project: 'x' }, 'start', 'future', 'in_future'],
    [{ kind: 'remove', ...between('2024-01-01T00:00:00Z', '10:00') }, 'end', '366 days', 'interval_too_long'],
    [{ kind: 'remove', ...hour, start: '2026-03-12 10:00' }, 'start', 'ISO 8601'],
    [{ kind: 'add', ...hour }, 'project', 'required'],
    [{ kind: 'add', ...hour, project: '<<LAST_PROJECT>>' }, 'project', 'placeholder', 'reserved_name'],
    [{ kind: 'add', ...hour, project: 'x', note: 'n'.repeat(501) }, 'note', '500'],
    [{ kind: 'move', ...hour, project: 'c', from: 'A' }, 'project', 'already', 'same_project'],
    [{ kind: 'merge', from: 'shop', into: ' Shop' }, 'into', 'itself', 'merge_into_itself'],
    [{ kind: 'merge', from: 'c', into: 'a' }, 'into', 'circle', 'merge_circle'],
    [{ kind: 'merge', from: 'a', into: 'shop' }, 'from', 'already merged', 'already_merged'],
    [{ kind: 'remove', ...between('1969-12-31T23:00:00Z', '10:00') }, 'start', '1970', 'before_1970'],
    [{ kind: 'split' }, 'kind', 'merge, move, remove or add'],
  ]) {
    const answer = await user.post('/corrections', body)
    expect({ status: answer.status, ...answer.body }).toMatchObject({
      status: 400,
      code,
      field,
      message: expect.stringContaining(words),
    })
  }
  expect(await stint.dump()).toBe(stored)
})

test('a correction that matches nothing is stored, and says so', async () => {
  const { user } = await startWithMorning()
  await user.send([beat('14:00', 'lone', { characters_typed: 5 })])
  for (const [body, hasMatch] of [
    [{ kind: 'merge', from: 'shpo', into: 'blog' }, false],
    [{ kind: 'move', ...between('12:00', '13:00'), project: 'blog' }, false],
    [{ kind: 'move', ...between('11:00', '11:30'), project: 'blog' }, false],
    [{ kind: 'remove', ...between('10:00', '11:00'), project: 'blog' }, false],
    [{ kind: 'merge', from: 'lone', into: 'alone' }, true],
    [{ kind: 'move', ...between('13:00', '15:00'), project: 'blog' }, true],
    [{ kind: 'add', ...between('10:00', '10:30'), project: 'shop' }, true],
  ])
    expect((await correct(user, body)).hasMatch, JSON.stringify(body)).toBe(hasMatch)
})

test('an account holds at most 10,000 corrections', async () => {
  const { stint, user } = await startWithUser()
  await sql`
    insert into corrections (user_id, number, id, kind, start_ms, end_ms, note, created_ms)
    select ${sql.lit(user.id)}, -n, cast(n as text), 'remove', 0, 1, '', 0 from ${upTo(9999)}`.execute(
    stint.db,
  )
  const removal = { kind: 'remove', ...between('10:00', '10:00:50') }
  await correct(user, removal)
  expect(await user.post('/corrections', removal)).toMatchObject({
    status: 409,
    body: { code: 'limit_reached' },
  })
})

test('corrections survive a late upload, new rules, and export and import, however often', async () => {
  const { stint, user } = await startWithMorning()
  await correct(user, { kind: 'merge', from: 'blog', into: 'notes' })
  await correct(user, { kind: 'remove', ...between('11:10', '13:00'), project: 'notes' })
  await correct(user, { kind: 'move', ...between('10:00', '10:30'), project: 'client' })
  await correct(user, { kind: 'add', ...between('10:20', '10:40'), project: 'calls', note: 'Planning' })
  await user.send([
    ...beats('11:35', 4, 300, 'blog'),
    ...beats('14:00', 3, 60, 'shop', { category: 'ai coding' }),
  ])
  await user.put('/user/settings', { timezone: 'Asia/Tokyo', idleTimeoutMinutes: 30, countAiActivity: false })
  expect(await byProject(user)).toEqual({ calls: 20, client: 20, shop: 20, notes: 10 })

  const file = await exportedText(stint, user)
  const other = await stint.signUp()
  for (const account of [other, other, user]) {
    expect(await importFile(stint, account, file)).toMatchObject({ status: 'done', rejected: 0 })
    expect(await figures(account)).toEqual(await figures(user))
    expect((await account.get('/corrections')).body).toEqual((await user.get('/corrections')).body)
    expect(await verifyTimeline(stint.services, account.id)).toEqual([])
  }
})

test('a correction whose interval holds many heartbeats is imported and undone in pages', async () => {
  const { stint, user } = await startWithMorning()
  const { id } = await correct(user, { kind: 'move', ...between('10:00', '11:20'), project: 'client' })
  const file = await exportedText(stint, user)
  const other = await stint.signUp()
  await other.send([...beats('10:00', 12, 300), ...beats('11:00', 7, 300, 'blog')])
  // Markers that do not count, between the two ends of the move.
  await other.put('/user/settings', { countAiActivity: false })
  await sql`
    insert into heartbeats (user_id, time_ms, hash_high, hash_low, is_write, is_ai)
    select ${sql.lit(other.id)}, ${sql.lit(at('10:30') * 1000)} + n, 0, 0, 0, 1 from ${upTo(1500)}`.execute(
    stint.db,
  )
  const revision = async () => (await other.stats()).revision
  const first = await revision()

  await importFile(stint, other, file)
  expect([await byProject(other), await revision()]).toEqual([{ client: 80, blog: 10 }, first + 2])
  expect((await other.get('/corrections')).body).toEqual((await user.get('/corrections')).body)
  expect((await other.delete(`/corrections/${id}`)).body).toEqual(
    (await user.delete(`/corrections/${id}`)).body,
  )
  expect([await byProject(other), await revision()]).toEqual([{ shop: 60, blog: 30 }, first + 4])
})

test('what was undone stays undone, whichever export comes first', async () => {
  const { stint, user } = await startWithMorning()
  const made = [
    await correct(user, { kind: 'remove', ...between('10:00', '10:30') }),
    await correct(user, { kind: 'merge', from: 'blog', into: 'shop' }),
  ]
  const older = await exportedText(stint, user)
  for (const { id } of made) await user.delete(`/corrections/${id}`)
  await correct(user, { kind: 'merge', from: 'shop', into: 'blog' })
  const newer = await exportedText(stint, user)

  for (const [account, files] of [
    [user, [older]],
    [await stint.signUp(), [older, newer]],
    [await stint.signUp(), [newer, older]],
  ]) {
    for (const file of files) expect(await importFile(stint, account, file)).toMatchObject({ rejected: 0 })
    expect(await byProject(account)).toEqual({ blog: 90 })
  }
})

test('a correction of one project finds it however its accents are encoded, also after an import', async () => {
  const { stint, user } = await startWithUser()
  const [composed, decomposed] = ['NFC', 'NFD'].map(form => 'Café'.normalize(form))
  await user.send([...beats('10:00', 6, 300, decomposed), ...beats('10:30', 7, 300, composed)])
  await correct(user, { kind: 'remove', ...between('10:20', '10:40'), project: decomposed.toUpperCase() })
  await correct(user, { kind: 'move', ...between('10:10', '10:50'), from: composed, project: 'shop' })
  const refused = await user.post('/corrections', {
    kind: 'move',
    ...between('10:00', '11:00'),
    from: decomposed,
    project: composed,
  })
  expect(refused.body.code).toBe('same_project')

  const twin = await stint.signUp()
  await importFile(stint, twin, (await exportedText(stint, user)).normalize('NFD'))
  for (const each of [user, twin]) expect(await byProject(each)).toEqual({ [decomposed]: 20, shop: 20 })
})

describe('AI activity', () => {
  const ai = { category: 'ai coding' }

  test('leaves the timeline before gaps are measured, also once it is erased', async () => {
    const { user } = await startWithUser()
    await user.send([
      beat('10:00'),
      beat('10:04', 'agent', ai),
      beat('10:10'),
      ...beats('10:20', 4, 600, 'agent', ai),
      beat('11:00'),
    ])
    expect((await user.get('/user/settings')).body.data.countAiActivity).toBe(true)
    expect(await byProject(user)).toEqual({ agent: 46, shop: 14 })
    await user.put('/user/settings', { countAiActivity: false })
    expect(await byProject(user)).toEqual({ shop: 10 })

    await user.delete(`/projects/${(await projectList(user)).find(({ name }) => name === 'agent').id}`)
    expect(await byProject(user)).toEqual({ shop: 10 })
    await user.put('/user/settings', { countAiActivity: true })
    expect(await byProject(user)).toEqual({ shop: 14 })
  })

  test('does not hide from the preview of an erasure the gap that runs past it', async () => {
    const { user } = await startWithUser()
    await user.put('/user/settings', { countAiActivity: false })
    await user.send([beat('10:00'), beat('10:02', 'agent', ai), beat('10:10')])
    const { effect } = (await user.post('/timeline/erase?preview=true', between('10:00', '10:01'))).body.data
    expect(effect.total).toEqual({ before: 10 * MINUTE, after: 0 })
  })

  test('keeps no session live while it does not count', async () => {
    const { user } = await startWithUser()
    await user.put('/user/settings', { countAiActivity: false })
    const { received } = await user.connect()
    await user.send([beat('17:50', 'shop', ai)])
    expect((await user.stats()).liveSession).toBeNull()
    for (const heartbeat of [beat('17:52'), beat('17:54', 'shop', ai), beat('17:57')])
      await user.send([heartbeat])
    await until('it is told', () => received('codingUpdate').length === 2)
    expect(received('codingUpdate').map(update => update.duration / MINUTE)).toEqual([0, 5])
  })
})

test('a live update counts only what a correction leaves', async () => {
  const { user } = await startWithUser()
  await user.send(beats('17:50', 2, 60))
  const { received } = await user.connect()
  await correct(user, { kind: 'remove', ...between('17:00', '17:55') })
  await user.send([beat('17:58')])
  await until('it is told', () => received('codingUpdate').length === 1)
  expect(received('statsChanged')).toHaveLength(1)
  expect(received('codingUpdate')[0]).toMatchObject({
    duration: 3 * MINUTE,
    session: { duration: 3 * MINUTE },
  })
})

test('a session of more than 8 hours is told of once, and is kept or removed', async () => {
  const { user } = await startWithUser()
  const told = async () =>
    (await user.get('/notifications')).body.data.filter(({ message }) => message.includes('8 hours'))
  const suspects = async () => (await user.get('/suspect-sessions')).body.data
  await user.send(beats('01:00', 49, 600))
  expect(await told()).toEqual([])
  for (const time of ['09:01', '09:02', '00:55']) await user.send([beat(time)])
  await user.send(beats('2026-03-10T01:00:00Z', 60, 600))
  expect((await told()).map(({ link }) => decodeURIComponent(link))).toEqual([
    '/app/timeline?date=2026-03-10&at=2026-03-10T01:00:00.000Z',
    '/app/timeline?date=2026-03-12&at=2026-03-12T01:00:00.000Z',
  ])

  const [kept, removed] = await suspects()
  expect(kept).toEqual({ ...between('00:55', '09:02'), duration: 487 * MINUTE, addedDuration: 0 })
  expect((await user.post('/suspect-sessions/keep', { start: kept.start })).status).toBe(200)
  await user.send([beat('00:50')])
  await correct(user, { kind: 'remove', start: removed.start, end: removed.end })
  expect(await suspects()).toEqual([])
  expect(await told()).toHaveLength(2)
  expect((await user.post('/suspect-sessions/keep', { start: removed.start })).status).toBe(404)
})

describe('erasing', () => {
  test('a stretch takes its names for good, and leaves the time around it', async () => {
    const { stint, user } = await startWithMorning()
    const secret = [
      ...beats('11:35', 3, 300, 'shop', { entity: '/w/shop/diary.md' }),
      beat('14:00', 'blog'),
      beat('14:05', '<<LAST_PROJECT>>'),
      beat('14:10', 'blog'),
    ]
    await user.send(secret)
    const erasure = { ...between('11:35', '11:45'), project: 'shop' }
    const preview = (await user.post('/timeline/erase?preview=true', erasure)).body.data
    expect(preview).toEqual({
      heartbeats: 3,
      range: between('11:35', '11:45'),
      hidden: { own: 0, agents: 0 },
      sessions: { lost: 0, gained: 0 },
      corrections: 0,
      isAddedTime: false,
      effect: {
        total: { before: 10 * MINUTE, after: 0 },
        projects: [{ project: 'shop', before: 10 * MINUTE, after: 0 }],
      },
    })
    expect(await stint.dump()).toContain('diary')

    expect((await user.post('/timeline/erase', erasure)).body.data).toEqual(preview)
    await user.post('/timeline/erase', between('14:00', '14:05'))
    await user.send(secret)
    expect(await byProject(user)).toEqual({ shop: 60, blog: 40 })
    expect(await stint.dump()).not.toContain('diary')
    expect(await verifyTimeline(stint.services, user.id)).toEqual([])
  })

  test('a project takes what was merged, moved or added into it, and spares what was moved out', async () => {
    const { stint, user } = await startWithMorning()
    await user.send([
      ...beats('13:00', 7, 300, 'hush', { entity: 'a.ts' }),
      ...beats('15:00', 3, 300, 'twin'),
    ])
    await correct(user, { kind: 'merge', from: 'twin', into: 'hush' })
    await correct(user, { kind: 'move', ...between('13:00', '13:10'), project: 'blog', from: 'hush' })
    await correct(user, { kind: 'move', ...between('10:00', '10:15'), project: 'hush' })
    await correct(user, { kind: 'add', ...between('10:50', '11:05'), project: 'hush', note: 'hush money' })
    await correct(user, { kind: 'remove', ...between('13:20', '13:25'), project: 'hush' })
    const { hush, ...others } = await byProject(user)
    expect(hush).toBe(55)

    const { id } = (await projectList(user)).find(({ name }) => name === 'hush')
    expect((await user.delete(`/projects/${id}`)).status).toBe(200)
    expect(await byProject(user)).toEqual(others)
    expect(await stint.dump()).not.toMatch(/hush|twin/)
    expect(await verifyTimeline(stint.services, user.id)).toEqual([])
  })

  test('a project leaves the time of others as it was, however that went through it', async () => {
    const { stint, user } = await startWithUser()
    await user.send([
      beat('06:00'),
      ...beats('06:05', 4, 300, '<<LAST_PROJECT>>', { language: '<<LAST_LANGUAGE>>' }),
      ...beats('08:00', 13, 300, 'hush', { entity: 'a.ts', language: 'Go' }),
    ])
    for (const [kind, start, end, project] of [
      ['move', '06:00', '06:05', 'hush'],
      ['remove', '08:00', '08:30', 'hush'],
      ['move', '08:00', '09:00', 'blog'],
      ['add', '10:00', '12:00', 'calls'],
      ['move', '11:00', '12:00', 'hush'],
      ['add', '13:00', '15:00', 'hush'],
      ['move', '13:00', '13:30', 'talks'],
      ['add', '16:00', '16:20', 'hush'],
      ['move', '16:00', '16:20', 'talks'],
    ])
      await correct(user, { kind, ...between(start, end), project })
    const others = { shop: 15, blog: 30, calls: 60, talks: 50 }
    expect(await byProject(user)).toEqual({ ...others, hush: 155 })

    await user.delete(`/projects/${(await projectList(user)).find(({ name }) => name === 'hush').id}`)
    expect(await byProject(user)).toEqual(others)
    expect(minutes((await user.stats()).languageStats)).toEqual({ TypeScript: 15, Go: 30, Other: 110 })
    expect(await stint.dump()).not.toContain('hush')
    expect(await verifyTimeline(stint.services, user.id)).toEqual([])
  })

  test.each([
    ['a move that begins and ends inside gaps', [['move', '10:02', '10:22', 'blog', 'hush']], { blog: 30 }],
    ['a move into it that does', [['move', '10:32', '10:37', 'hush', 'blog']], { blog: 5 }],
    [
      'an earlier removal of the project that its time went to',
      [
        ['remove', '10:00', '11:00', 'blog'],
        ['move', '10:00', '11:00', 'blog', 'hush'],
      ],
      { blog: 50 },
    ],
    [
      'an earlier move of that project',
      [
        ['move', '10:00', '11:00', 'shop', 'blog'],
        ['move', '10:00', '11:00', 'blog', 'hush'],
      ],
      { blog: 50, shop: 10 },
    ],
  ])('a project leaves the others as they were after %s', async (_, corrections, others) => {
    const { stint, user } = await startWithUser()
    const sent = beats('10:00', 13, 300, 'hush', { entity: 'a.ts' })
    await user.send(sent.map((each, index) => ([6, 7].includes(index) ? { ...each, project: 'blog' } : each)))
    for (const [kind, start, end, project, from] of corrections)
      await correct(user, { kind, ...between(start, end), project, from })
    const older = await exportedText(stint, user)
    await user.delete(`/projects/${(await projectList(user)).find(({ name }) => name === 'hush').id}`)
    const twin = await stint.signUp()
    await importFile(stint, twin, await exportedText(stint, user))
    await importFile(stint, user, older)
    for (const each of [user, twin]) expect(await byProject(each)).toEqual(others)
    expect(await stint.dump()).not.toContain('hush')
  })

  test('a project stays erased when work that was moved out of it is sent again', async () => {
    const { stint, user } = await startWithUser()
    const sent = beats('10:00', 13, 300, 'hush').map((each, index) => ({ ...each, entity: `${index}.ts` }))
    await user.send(sent)
    await correct(user, { kind: 'move', ...between('10:00', '11:00'), project: 'blog', from: 'hush' })
    await user.delete(`/projects/${(await projectList(user)).find(({ name }) => name === 'hush').id}`)
    const twin = await stint.signUp()
    await importFile(stint, twin, await exportedText(stint, user))
    for (const each of [user, twin]) {
      await each.send(sent)
      expect(await byProject(each)).toEqual({ blog: 60 })
    }
  })

  test('a project ends even if it is merged meanwhile', async () => {
    const { stint, user } = await startWithMorning()
    const { id } = await stint.db
      .selectFrom('projects')
      .select('id')
      .where('key', '=', 'blog')
      .executeTakeFirst()
    await correct(user, { kind: 'merge', from: 'blog', into: 'shop' })
    await eraseProject(stint.services, user.id, id)
    expect(await byProject(user)).toEqual({ shop: 60 })
    expect(await stint.dump()).not.toContain('/w/blog')
  })
})

test('verifying names each stored total that is wrong, and a rebuild mends it', async () => {
  const { stint, user } = await startWithMorning()
  await stint.db.updateTable('project_days').set({ duration_ms: 1 }).execute()
  await stint.db.updateTable('sessions').set({ lines_changed: 5 }).execute()
  await stint.db.updateTable('leaderboard_days').set({ day: 1 }).execute()
  expect(
    (await verifyTimeline(stint.services, user.id)).map(line =>
      line.replace(' does not match the heartbeats', ''),
    ),
  ).toEqual([
    "The leaderboard's total of 1970-01-02",
    "The leaderboard's total of 2026-03-12",
    'The session at 2026-03-12T10:00:00.000Z',
    'The total of 2026-03-12',
  ])
  await rebuildTimeline(stint.services, user.id)
  expect(await verifyTimeline(stint.services, user.id)).toEqual([])
})
