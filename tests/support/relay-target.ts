import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** Stores every heartbeat. */
export const accept = ({ items }) => [202, { responses: items.map(() => [{ data: null }, 201]) }]

/** Another time tracker. `answer` gets each request, and returns its status, body and headers. */
export async function startRelayTarget() {
  const server = createServer(async (request, response) => {
    const received = { url: request.url, headers: request.headers, items: await json(request) }
    target.requests.push(received)
    const [status, body, headers] = await target.answer(received)
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const target = {
    address: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    answer: accept,
    /** Returns the heartbeats that have arrived since the last call. */
    take: () => target.requests.splice(0).flatMap(({ items }) => items),
    close: () => server.close().closeAllConnections(),
  }
  return target
}
