import { once } from 'node:events'
import http from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Api } from '../../extension/src/delivery/api'
import { fetchThroughEditor } from '../../extension/src/delivery/http'

test('requests take the proxy that the editor patches into `http`, and follow no redirect', async () => {
  const seen = []
  const proxy = http.createServer(async (request, response) => {
    seen.push([request.method, request.url, await text(request)])
    if (seen.length === 1) response.writeHead(202).end('{"responses":[[{},201]]}')
    else response.writeHead(307, { location: '/moved' }).end()
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close().closeAllConnections())
  const { request } = http
  vi.spyOn(http, 'request').mockImplementation((path, options) =>
    request({ ...options, host: '127.0.0.1', port: proxy.address().port, path }),
  )

  const api = new Api(fetchThroughEditor, { machineName: 'laptop', userAgent: 'stint/1' })
  const connection = { server: 'http://stint.invalid', token: 'key' }
  expect(await api.send(connection, [{ entity: 'é' }])).toEqual([{ status: 201, body: {} }])
  await expect(api.secondsToday(connection)).rejects.toThrow('redirects to /moved')
  expect(seen).toEqual([
    ['POST', 'http://stint.invalid/api/v1/users/current/heartbeats.bulk', '[{"entity":"é"}]'],
    ['GET', 'http://stint.invalid/api/v1/users/current/statusbar/today', ''],
  ])
})
