import { load } from 'cheerio'
import { expect, test } from 'vitest'
import { beats } from '../../support/heartbeats'
import { projectPath } from '../../support/profiles'
import { getAt, startWithAna } from '../../support/wakatime'

test("a README's badges and chart need only a new host", async () => {
  const { stint } = await startWithAna()
  const image = async url => {
    const { statusCode, headers, body } = await getAt(stint, url)
    expect(statusCode, body).toBe(200)
    expect(headers).toMatchObject({
      'content-type': 'image/svg+xml; charset=utf-8',
      'cross-origin-resource-policy': 'cross-origin',
      'cache-control': 'no-cache, no-store',
    })
    return load(body, { xml: true })
  }
  for (const [end, title] of Object.entries({
    '': 'coding: 29 mins',
    'interval:day': 'coding: 4 mins',
    'interval:any/language:Go?label=%3Cb%3E%26': '<b>&: 17 mins',
    'language:TypeScript/interval:all_time/': 'coding: 22 mins',
    'Ana/interval:30_days?label=last%2030d': 'last 30d: 29 mins',
  }))
    expect((await image(`/api/badge/ana/${end}`))('title').text(), end).toBe(title)
  for (const [color, fill] of Object.entries({ blue: '#007ec6', '%232F855A': '#2F855A', f00: '#ff0000' }))
    expect((await image(`/api/badge/ana/interval:any?color=${color}`))('rect').last().attr('fill')).toBe(fill)
  for (const [end, field] of Object.entries({
    today: 'selector',
    'interval:ever': 'range',
    'os:Linux': 'operating_system',
    'language:Go/language:C': 'language',
    'interval:any?project=shop': 'project',
    'interval:any?color=url(x)': 'color',
  }))
    expect((await getAt(stint, `/api/badge/ana/${end}`)).json(), end).toMatchObject({ field })

  const chart = await image('/api/activity/chart/ana.svg')
  const days = chart('rect title')
    .toArray()
    .map(title => chart(title).text())
  expect(days).toHaveLength(365)
  expect(days.filter(day => !day.endsWith(' 0m'))).toEqual([
    '2026-01-05: 10m',
    '2026-03-11: 4m',
    '2026-03-12: 25m',
  ])
  expect(chart('text').text()).toContain('Stint')
  await stint.signUp({ username: 'a.svg.b' })
  const bare = await image('/api/activity/chart/a.svg.b.svg?dark&noattr')
  expect([bare('rect').attr('fill'), bare('text').text().includes('Stint')]).toEqual(['#252532', false])
})

test('the summary takes a named range, dates or instants, and its end is not included', async () => {
  const { stint, user } = await startWithAna()
  await user.put(await projectPath(user, 'shop'), { labels: ['work'] })
  await user.send(beats('2026-03-10T15:00Z', 2, 120))
  const summary = async query => (await getAt(stint, `/api/summary?${query}`, user)).json()

  expect(await summary('interval=today')).toMatchObject({
    user_id: 'Ana',
    from: '2026-03-12T00:00:00-04:00',
    projects: [
      { key: 'secret', total: 780 },
      { key: 'shop', total: 720 },
    ],
    labels: [{ key: 'work', total: 720 }],
    branches: null,
  })
  expect(await summary('from=2026-03-11&to=2026-03-12&project=secret')).toMatchObject({
    branches: [{ key: 'merger', total: 240 }],
    entities: [{ key: '/w/secret/src/a.ts', total: 240 }],
  })
  // The last minute in January, all of the days between, and today until 14:02 UTC.
  expect((await summary('from=2026-01-05 10:09:00&to=2026-03-12T15:02:00+01:00')).languages).toEqual([
    { key: 'Go', total: 600 },
    { key: 'TypeScript', total: 60 + 120 + 120 },
  ])
  for (const [query, field] of Object.entries({
    '': 'from',
    'from=2026-03-12&to=2026-03-12': 'to',
    'from=soon&to=2026-03-12': 'from',
    'interval=today&from=2026-03-01': 'interval',
    'interval=ever': 'interval',
  }))
    expect(await summary(query), query).toMatchObject({ field })
})
