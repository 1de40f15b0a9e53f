import { once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'

export const SOURCE_KEY = 'waka_5f0c1b9e-7a52-4c1d-9e3b-2d6f8a4c7e10'

export function sendJson(response, body, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
}

/** A loopback server that notes its requests. It closes when the test ends. */
export async function startLoopback(handle) {
  const requests = []
  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1')
    requests.push({ path: request.url, authorization: request.headers.authorization })
    handle(url, request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}

/**
 * Another time tracker, with `days` as date → heartbeats. `routes` adds or replaces paths after the user's,
 * and `others` adds whole paths.
 * `trouble` is date → a function that may answer in the day's place, and is told which try this is.
 */
export function startSource({ base = '/api/v1', user = {}, days, routes = {}, trouble = {}, others = {} }) {
  const dates = Object.keys(days).sort()
  const tries = {}
  const all = {
    '': response => sendJson(response, { data: user }),
    '/all_time_since_today': response =>
      sendJson(response, { data: { range: { start_date: dates[0], end_date: dates.at(-1) } } }),
    '/heartbeats': (response, url) => {
      const date = url.searchParams.get('date')
      tries[date] = (tries[date] ?? 0) + 1
      if (!trouble[date]?.(response, tries[date])) sendJson(response, { data: days[date] ?? [] })
    },
    ...routes,
  }
  return startLoopback((url, request, response) => {
    const prefix = `${base}/users/current`
    const route = url.pathname.startsWith(prefix)
      ? all[url.pathname.slice(prefix.length)]
      : others[url.pathname]
    if (!route) response.writeHead(404).end('<h1>Not found</h1>')
    else if (request.headers.authorization !== `Basic ${btoa(SOURCE_KEY)}`) sendJson(response, {}, 401)
    else route(response, url, request)
  })
}

/** A `/summaries` route, with `minutes` as date → the source's own total. */
export function summariesOf(minutes, rangeOf = date => ({ date })) {
  return (response, { searchParams }) => {
    const data = Object.entries(minutes)
      .filter(([date]) => date >= searchParams.get('start') && date <= searchParams.get('end'))
      .map(([date, each]) => ({ range: rangeOf(date), grand_total: { total_seconds: each * 60 } }))
    sendJson(response, { data })
  }
}

export const WAKAPI_AGENT =
  'wakatime/v2.9.1 (linux-6.8.0-x86_64) go1.25.6 vscode/1.104.1 vscode-wakatime/30.2.0'

/**
 * Answers as Wakapi 2.17.6 on SQLite was seen to, for a user in New York: a date gives the day before, unsent
 * numbers are 0, the user agents fail, and a summary's `date` is the present. `summary` answers `/api/summary`.
 */
export function startWakapi({ heartbeats, minutes, summary = _query => ({}) }) {
  const [timezone, offset] = ['America/New_York', '-05:00']
  const dateOf = seconds => new Date(seconds * 1000).toLocaleDateString('sv', { timeZone: timezone })
  const unsent = {
    line_additions: 0,
    line_deletions: 0,
    human_line_changes: 0,
    ai_session: '',
    ai_input_tokens: 0,
  }
  const days = {}
  for (const item of heartbeats)
    (days[dateOf(item.time + 86_400)] ??= []).push({
      ...unsent,
      user_agent_id: WAKAPI_AGENT,
      machine_name_id: 'desk',
      ...item,
    })
  const dates = Object.keys(minutes)
  const lastAt = new Date(heartbeats.at(-1).time * 1000).toISOString()
  const toItems = ([list, keys]) => [list, keys.map(key => ({ key, total: 60 }))]
  return startSource({
    base: '/api/compat/wakatime/v1',
    user: { timezone, last_heartbeat_at: lastAt },
    days,
    routes: {
      '/all_time_since_today': response =>
        sendJson(response, {
          data: { range: { start_date: dates[0], end_date: dates.at(-1), timezone: 'EDT' } },
        }),
      '/user_agents': response => response.writeHead(500).end('Failed'),
      '/summaries': summariesOf(minutes, date => ({ date: lastAt, start: `${date}T00:00:00${offset}` })),
    },
    others: {
      '/api/summary': (response, { searchParams }) =>
        sendJson(
          response,
          Object.fromEntries(Object.entries(summary(Object.fromEntries(searchParams))).map(toItems)),
        ),
    },
  })
}
