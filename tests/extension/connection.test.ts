import { expect, test } from 'vitest'
import {
  isSameServer,
  isUnencrypted,
  parseAddress,
  parseToken,
} from '../../extension/src/delivery/connection'
import { userAgent } from '../../extension/src/delivery/user-agent'

test.each(['', '/', '/api', '/api/v1/', '/api/compat/wakatime/v1', '/app', '/app/dashboard?period=week#top'])(
  'drops the ending "%s" from an address',
  ending => {
    expect(parseAddress(` https://stint.example${ending} `)).toBe('https://stint.example')
    expect(parseAddress(`https://example.com/time${ending}`)).toBe('https://example.com/time')
  },
)

test('an address with no scheme is https, unless it is this machine', () => {
  expect(parseAddress('stint.example')).toBe('https://stint.example')
  expect(parseAddress('localhost:4321')).toBe('http://localhost:4321')
})

test.each([
  ['', 'http or https'],
  ['ftp://stint.example', 'http or https'],
  ['https://me:pw@stint.example', 'user name and password'],
  ['a'.repeat(2001), '2,000'],
])('refuses a bad address and says why', (input, message) => {
  expect(() => parseAddress(input)).toThrow(message)
})

test('a token is a UUID, in any case and with any spaces around it', () => {
  expect(parseToken(' 0A1B2C3D-0000-4000-8000-000000000000\n')).toBe('0a1b2c3d-0000-4000-8000-000000000000')
  expect(() => parseToken('my password')).toThrow('36 characters')
})

test('only plain http to another machine is unencrypted', () => {
  expect(['http://nas:4321', 'http://127.0.0.1:4321', 'https://nas'].map(isUnencrypted)).toEqual([
    true,
    false,
    false,
  ])
})

test("recognises the same server in a plugin's api_url", () => {
  const others = ['http://127.0.0.1:4321/api/v1', 'http://localhost:3000/api', 'not an address']
  expect(others.map(other => isSameServer('http://localhost:4321', other))).toEqual([true, false, false])
})

test.each([
  ['Visual Studio Code - Insiders', 'win32', '10.0.26100', '(windows-10.0.26100-x64) vscode'],
  ['Cursor', 'linux', '6.6.75-microsoft-standard-WSL2', '(linux-6.6.75-microsoft-standard-WSL2-x64) cursor'],
  ['code-server', 'darwin', '24.3.0', '(darwin-24.3.0-x64) code-server'],
])('the user agent of %s', (appName, platform, release, expected) => {
  const host = { appName, platform, release, arch: 'x64', editorVersion: '1.99.0', extensionVersion: '0.1.0' }
  expect(userAgent(host)).toBe(`stint/0.1.0 ${expected}/1.99.0 vscode-stint/0.1.0`)
})
