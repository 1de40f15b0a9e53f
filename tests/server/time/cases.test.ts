import { describe, expect, test } from 'vitest'
import { changeRules } from '../../../server/time/timeline/rebuild'
import { Stats } from '../../../src/shared/api/stats'
import { at, beat, beats, MINUTE, minutes, minutesByDay } from '../../support/heartbeats'
import { comparable, naiveTotals } from '../../support/naive-totals'
import { startWithUser } from '../../support/stint'

describe('gaps', () => {
  test('filters after measuring', async () => {
    const { user } = await startWithUser()
    await user.send([
      beat('10:00', 'A'),
      beat('10:01', 'B'),
      beat('10:09', 'B'),
      beat('10:10', 'A'),
      beat('10:11', 'A'),
    ])
    const stats = await user.stats()
    expect(minutes(stats.projectStats)).toEqual({ A: 2, B: 9 })
    expect(stats.summary.totalDuration).toBe(11 * MINUTE)
    expect((await user.stats({ project: 'a' })).summary).toMatchObject({
      totalDuration: 2 * MINUTE,
      totalSessions: 1,
    })
  })

  test("gives WakaTime's totals for the worked example", async () => {
    const { user } = await startWithUser()
    const times = {
      '09:00': 'A',
      '09:01': 'A',
      '09:04': 'B',
      '09:16': 'B',
      '09:17': 'A',
      '09:40': 'A',
      '09:40:30': 'A',
    }
    await user.send(Object.entries(times).map(([time, project]) => beat(time, project)))
    expect(minutes((await user.stats()).projectStats)).toEqual({ A: 270 / 60, B: 780 / 60 })
  })

  test('counts a gap just under the timeout in full, and one of exactly the timeout as nothing', async () => {
    const { user } = await startWithUser()
    await user.send([beat('10:00'), beat('10:15'), beat('10:29:59.999')])
    expect((await user.stats()).summary.totalDuration).toBe(15 * MINUTE - 1)
  })

  test('ranks by time, not by the number of heartbeats', async () => {
    const { user } = await startWithUser()
    await user.send([...beats('08:00', 100, 0.6, 'A'), ...beats('12:00', 7, 600, 'B')])
    expect(Object.entries((await user.stats()).projectStats)[0]).toEqual([
      'B',
      { duration: 60 * MINUTE, files: 1 },
    ])
  })

  test('two machines share the time', async () => {
    const { user } = await startWithUser()
    await user.send(beats('10:00', 41, 60, 'A'), { 'x-machine-name': 'laptop' })
    await user.send(beats('10:20', 41, 60, 'B'), { 'x-machine-name': 'desktop' })
    const stats = await user.stats()
    expect(stats.summary.totalDuration).toBe(60 * MINUTE)
    expect(Object.keys(stats.machineStats).sort()).toEqual(['desktop', 'laptop'])
  })

  test('a late heartbeat changes its day at once', async () => {
    const { user } = await startWithUser()
    await user.send([beat('2026-03-09T10:00Z'), beat('2026-03-09T10:10Z')])
    expect(minutesByDay(await user.stats())).toEqual({ '2026-03-09': 10 })
    await user.send([beat('2026-03-09T10:20Z')])
    expect(minutesByDay(await user.stats())).toEqual({ '2026-03-09': 20 })
  })

  test('uploads that run at the same time stay exact', async () => {
    const { user } = await startWithUser()
    const all = beats('08:00', 240, 60)
    await Promise.all(
      [0, 1, 2, 3, 4, 5, 0, 1].map(part => user.send(all.filter((_, index) => index % 6 === part))),
    )
    expect((await user.stats()).summary).toMatchObject({ totalDuration: 239 * MINUTE, totalSessions: 1 })
  })
})

describe('days', () => {
  test('splits time at midnight, and counts the session on the day it began', async () => {
    const { user } = await startWithUser()
    await user.send([beat('2026-03-10T23:58Z'), beat('2026-03-11T00:03Z')])
    expect(minutesByDay(await user.stats())).toEqual({ '2026-03-10': 2, '2026-03-11': 3 })
    const sessionsOn = async date => (await user.stats({ start: date, end: date })).summary.totalSessions
    expect([await sessionsOn('2026-03-10'), await sessionsOn('2026-03-11')]).toEqual([1, 0])
  })

  test('handles a day with no midnight', async () => {
    const { user } = await startWithUser({ timezone: 'America/Santiago' })
    await user.send([beat('2024-09-08T03:58Z'), beat('2024-09-08T04:02Z')])
    const stats = await user.stats({ start: '2024-09-06', end: '2024-09-09' })
    expect(stats.daily.map(day => day.duration / MINUTE)).toEqual([0, 2, 2, 0])
    expect(stats.hourly.filter(hour => hour.duration).map(({ hour }) => hour)).toEqual([1, 23])
  })

  test('EST is New York, with its summer time', async () => {
    const { user } = await startWithUser({ timezone: 'EST' })
    await user.send([beat('2025-07-01T04:10Z'), beat('2025-07-01T04:20Z')])
    expect(minutesByDay(await user.stats())).toEqual({ '2025-07-01': 10 })
  })

  test('periods end today in the user’s zone, and compare with as many days before', async () => {
    const { user } = await startWithUser({ timezone: 'Pacific/Auckland' })
    await user.send([
      ...beats('2026-03-07T00:00Z', 2, 300),
      ...beats('2026-03-06T00:00Z', 2, 120),
      ...beats('2026-02-27T00:00Z', 2, 60),
    ])
    const week = await user.stats({ period: '7days' })
    expect(week.range).toEqual({ start: '2026-03-07', end: '2026-03-13', timezone: 'Pacific/Auckland' })
    expect([week.summary.totalDuration, week.previousSummary.totalDuration]).toEqual([5 * MINUTE, 2 * MINUTE])
    const lengthOf = async period => (await user.stats({ period })).daily.length
    expect([await lengthOf('30days'), await lengthOf('3months'), await lengthOf('yearly')]).toEqual([
      30, 90, 365,
    ])
    expect((await user.get('/dashboard')).body.data.ide_stats).toEqual({ totalTime: 8 * MINUTE, sessions: 3 })
  })

  test.each([
    ['period=decade', /Period must be one of 7days/],
    ['start=2026-02-30&end=2026-03-01', /Start must be a date/],
    ['start=2026-03-02&end=2026-03-01', /End must not be before start/],
    ['start=2026-03-02', /End is required/],
    ['start=0001-01-01&end=2026-01-01', /between 1970 and 2099/],
    ['project=%00', /NUL/],
  ])('refuses the query %s', async (query, message) => {
    const { user } = await startWithUser()
    expect(await user.get(`/coding-stats/stats?${query}`)).toMatchObject({
      status: 400,
      body: { success: false, message: expect.stringMatching(message) },
    })
  })
})

describe('names', () => {
  test('matches projects and languages whatever their case, and fills placeholders', async () => {
    const { user } = await startWithUser()
    const from = (time, project, language) => ({ entity: 'index.php', time: at(time), project, language })
    for (const item of [
      from('10:15', 'Shop', 'PHP'),
      from('10:10', '<<LAST_PROJECT>>', '<<LAST_LANGUAGE>>'),
      from('10:05', ' shop ', 'Php'),
      from('10:00', 'Shop', 'PHP'),
    ]) {
      await user.send([item])
    }
    const stats = await user.stats()
    expect(minutes(stats.projectStats)).toEqual({ Shop: 15 })
    expect(minutes(stats.languageStats)).toEqual({ PHP: 15 })
  })

  test('a late heartbeat renames the whole run of placeholders after it, across idle gaps', async () => {
    const { user } = await startWithUser()
    await user.send([
      ...beats('09:00', 30, 60, '<<LAST_PROJECT>>'),
      ...beats('15:00', 2, 60, '<<LAST_PROJECT>>'),
    ])
    expect(minutes((await user.stats()).projectStats)).toEqual({ Unknown: 30 })
    await user.send([beat('07:00', 'blog')])
    expect(minutes((await user.stats()).projectStats)).toEqual({ blog: 30 })
  })

  test('calls what is missing Unknown and Other, and can filter by those', async () => {
    const { user } = await startWithUser()
    await user.send(beats('10:00', 2, 60, '', { language: null, entity: 'Untitled-1' }))
    const stats = await user.stats({
      project: 'Unknown',
      language: 'Other',
      branch: 'Unknown',
      machine: 'Unknown',
    })
    expect([stats.projectStats, stats.languageStats, stats.folderStats].map(minutes)).toEqual([
      { Unknown: 1 },
      { Other: 1 },
      { Unknown: 1 },
    ])
  })

  test('takes three spellings of a Windows path for one file', async () => {
    const { user } = await startWithUser()
    const paths = [
      'C:\\w\\shop\\src\\a.ts',
      'c:/w/shop/src/a.ts',
      '\\\\wsl$\\Ubuntu\\w\\shop\\src\\a.ts',
      'C:\\w\\shop\\src\\a.ts',
    ]
    await user.send(paths.map((entity, index) => beat(`10:0${index}`, 'shop', { entity })))
    const stats = await user.stats()
    expect(stats.folderStats).toEqual({ 'shop/src': { duration: 3 * MINUTE, files: 1 } })
    expect(stats.codingStats[0]).toMatchObject({ fileName: 'a.ts', folder: 'shop/src' })
  })

  test('keeps names that mean something to JavaScript or SQL', async () => {
    const { user } = await startWithUser()
    const names = ['__proto__', 'constructor', "'; drop table users; --", '店舗 🛒']
    await user.send([...names.map((name, index) => beat(`10:0${index}`, name)), beat('10:04')])
    expect(Object.keys((await user.stats()).projectStats).sort()).toEqual(names.toSorted())
    for (const project of names) expect((await user.stats({ project })).summary.totalDuration).toBe(MINUTE)
  })

  test('filters by editor, machine, branch and category', async () => {
    const { user } = await startWithUser()
    await user.send(
      [beat('10:00', 'shop', { branch: 'fix', category: 'debugging', user_agent: 'emacs-wakatime/1.0' })],
      { 'x-machine-name': 'tower' },
    )
    await user.send([beat('10:03'), beat('10:10')])
    for (const filter of [
      { editor: 'Emacs' },
      { machine: 'tower' },
      { branch: 'fix' },
      { category: 'debugging' },
    ]) {
      expect((await user.stats(filter)).summary.totalDuration).toBe(3 * MINUTE)
    }
    expect((await user.stats({ editor: 'Emacs', branch: 'main' })).summary).toMatchObject({
      totalDuration: 0,
      totalSessions: 0,
    })
  })
})

describe('sessions and edits', () => {
  test('names a session after the file with most time, over all its branches', async () => {
    const { user } = await startWithUser()
    const on = (time, file, branch) =>
      beat(time, 'shop', { entity: `/w/shop/${file}`, branch, characters_typed: 5 })
    await user.send([
      on('10:00', 'a.ts', 'x'),
      on('10:03', 'lib/b.ts', 'x'),
      on('10:05', 'lib/b.ts', 'y'),
      on('10:07', 'a.ts', 'y'),
    ])
    const stats = await user.stats()
    expect(Stats.parse(stats).codingStats).toEqual([
      {
        fileName: 'b.ts',
        branch: 'x',
        addedDuration: 0,
        language: 'TypeScript',
        folder: 'shop/lib',
        project: 'shop',
        duration: 7 * MINUTE,
        timestamp: '2026-03-12T10:00:00.000Z',
        linesChanged: 0,
        charactersTyped: 20,
      },
    ])
  })

  test('under a filter, sessions hold only the matching time, so their average agrees with the total', async () => {
    const { user } = await startWithUser()
    await user.send([
      ...[beat('10:00', 'A'), beat('10:02', 'B'), beat('10:12', 'A'), beat('10:13', 'A')],
      ...[beat('12:00', 'A'), beat('12:05', 'A'), beat('14:00', 'B'), beat('14:09', 'B')],
    ])
    const { summary, codingStats } = await user.stats({ project: 'A' })
    expect(summary).toMatchObject({
      totalDuration: 8 * MINUTE,
      totalSessions: 2,
      averageSessionDuration: 4 * MINUTE,
    })
    expect(codingStats).toMatchObject([
      { project: 'A', duration: 5 * MINUTE, timestamp: '2026-03-12T12:00:00.000Z' },
      { project: 'A', duration: 3 * MINUTE, timestamp: '2026-03-12T10:00:00.000Z' },
    ])
  })

  test('counts a session only once it has ended, and lists the newest 50', async () => {
    const { stint, user } = await startWithUser()
    await user.send([
      ...beats('2026-03-01T00:00Z', 60, 3600),
      ...beats('2026-03-01T00:02Z', 60, 3600),
      beat('17:50'),
      beat('17:55'),
    ])
    const running = await user.stats()
    expect(running.summary).toMatchObject({ totalSessions: 60, averageSessionDuration: 2 * MINUTE })
    expect(running.liveSession.session.duration).toBe(5 * MINUTE)

    stint.clock.set('2026-03-12T18:10Z')
    const ended = await user.stats()
    expect([ended.summary.totalSessions, ended.liveSession, ended.codingStats.length]).toEqual([61, null, 50])
    expect(ended.codingStats[0].timestamp).toBe('2026-03-12T17:50:00.000Z')
  })

  test('takes exact line counts, or else the size of net changes', async () => {
    const { user } = await startWithUser()
    await user.send([
      beat('10:00', 'shop', { line_additions: 3, line_deletions: 2, human_line_changes: 1 }),
      beat('12:00', 'shop', { human_line_changes: -4, ai_line_changes: 6 }),
    ])
    expect((await user.stats()).summary).toMatchObject({
      totalLinesChanged: 15,
      aiLinesChanged: 6,
      humanLinesChanged: 9,
    })
  })
})

describe('a new zone or timeout', () => {
  test('measures a history of many pages again while uploads go on, and leaves one generation', async () => {
    const { stint, user } = await startWithUser()
    const history = beats('2026-02-01T00:00Z', 3600, 400).filter((_, index) => index % 90 > 2)
    const late = history
      .filter((_, index) => index % 50 === 0)
      .map(item => ({ ...item, project: 'blog', time: item.time - 200 }))
    for (let sent = 0; sent < history.length; sent += 1000) await user.send(history.slice(sent, sent + 1000))

    const rules = { timezone: 'Asia/Kathmandu', idleTimeoutMinutes: 25 }
    const change = user.put('/user/settings', rules)
    for (let part = 0; part < 7; part++) await user.send(late.filter((_, index) => index % 7 === part))
    expect((await change).body.data).toMatchObject(rules)

    expect(comparable(await user.stats())).toEqual(naiveTotals([...history, ...late], rules))
    expect(await stint.db.selectFrom('day_totals').select('generation').distinct().execute()).toEqual([
      { generation: 2 },
    ])
  })

  test('changes that overlap all hold, in order', async () => {
    const { stint, user } = await startWithUser()
    await user.send(beats('2026-02-01T00:00Z', 1000, 60))
    const changes = [{ timezone: 'Asia/Tokyo' }, { idleTimeoutMinutes: 5 }, { timezone: 'UTC' }]
    await Promise.all(changes.map(change => changeRules(stint.services, user.id, change)))
    expect((await user.get('/user/settings')).body.data).toMatchObject({
      timezone: 'UTC',
      idleTimeoutMinutes: 5,
    })
  })

  test.each([
    [{ timezone: 'Mars/Olympus' }, /Timezone must be an IANA name/],
    [{ idleTimeoutMinutes: 0 }, /idleTimeoutMinutes must be at least 1/],
    [{ idleTimeoutMinutes: 121 }, /at most 120/],
  ])('refuses %o and changes nothing', async (change, message) => {
    const { user } = await startWithUser()
    const { status, body } = await user.put('/user/settings', { ...change, theme: 'light' })
    expect([status, body.message]).toEqual([400, expect.stringMatching(message)])
    expect((await user.get('/user/settings')).body.data).toMatchObject({
      theme: 'dark',
      timezone: 'UTC',
      idleTimeoutMinutes: 15,
    })
  })
})
