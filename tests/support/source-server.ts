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
 * Another time tracker, with `days` as date → heartbeats. `routes` adds or replaces paths after the user's.
 * `trouble` is date → a function that may answer in the day's place, and is told which try this is.
 */
export function startSource({ base = '/api/v1', user = {}, days, routes = {}, trouble = {} }) {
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
    const route = url.pathname.startsWith(prefix) && all[url.pathname.slice(prefix.length)]
    if (!route) response.writeHead(404).end('<h1>Not found</h1>')
    else if (request.headers.authorization !== `Basic ${btoa(SOURCE_KEY)}`) sendJson(response, {}, 401)
    else route(response, url, request)
  })
}
