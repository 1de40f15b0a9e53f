import { expect, test } from 'vitest'
import { parseAddress, possibleBases } from '../../server/edges/imports/servers/address'
import { serverPolicy } from '../../server/platform/http/server-address'

// These functions only read text: nothing here is looked up or called.
const usual = serverPolicy({ allowPrivateAddresses: false })
const allowing = serverPolicy({ allowPrivateAddresses: true })

test.each([
  ['wakatime.com', 'https://api.wakatime.com/api/v1'],
  ['http://www.wakatime.com/dashboard', 'https://api.wakatime.com/api/v1'],
  ['wakatime.com.example.org', 'https://wakatime.com.example.org/api/compat/wakatime/v1'],
  [' Example.org:3000/ ', 'https://example.org:3000/api/compat/wakatime/v1'],
  ['api_url = https://example.org/api', 'https://example.org/api/compat/wakatime/v1'],
  ['"https://example.org/waka/api/heartbeat"', 'https://example.org/waka/api/compat/wakatime/v1'],
  ['https://example.org/api/v1/users/current/heartbeats.bulk?api_key=k', 'https://example.org/api/v1'],
  ['https://example.org/api/hackatime/v1/', 'https://example.org/api/hackatime/v1'],
])('%j is first tried at %s', (pasted, base) => {
  expect(possibleBases(parseAddress(pasted, usual))[0]).toBe(base)
})

test('a page of a server leads to each folder above it', () => {
  expect(possibleBases(parseAddress('example.org/waka/summary?interval=today', usual))).toEqual(
    ['/waka/summary', '/waka', ''].flatMap(mount => [
      `https://example.org${mount}/api/compat/wakatime/v1`,
      `https://example.org${mount}/api/v1`,
    ]),
  )
})

test.each([
  ['not an address', /must look like/],
  ['ftp://example.org', /must be an https address$/],
  ['https://me:secret@example.org', /must not hold a user name or password$/],
  ['http://example.org', /must be an https address.*STINT_ALLOW_PRIVATE_ADDRESSES/],
  ['localhost:3000', /private address.*STINT_ALLOW_PRIVATE_ADDRESSES/],
  ['https://[::1]', /private address/],
])('%j is refused', (pasted, message) => expect(() => parseAddress(pasted, usual)).toThrow(message))

test('once private addresses are allowed, only this machine is taken to mean plain http', () => {
  expect(parseAddress('localhost:3000', allowing).origin).toBe('http://localhost:3000')
  expect(parseAddress('localhost.example.org', allowing).origin).toBe('https://localhost.example.org')
})
