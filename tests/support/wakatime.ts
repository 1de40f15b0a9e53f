import { WakaTimeClient } from 'wakatime-client'
import { expect } from 'vitest'
import { beat } from './heartbeats'
import { startWithUser } from './stint'

export const VS_CODE = 'wakatime/v2.9.1 (linux-6.8.0-x86_64) go1.25.6 vscode/1.104.1 vscode-wakatime/30.2.0'
export const NEOVIM = 'wakatime/v2.9.1 (darwin-24.3.0-arm64) go1.25.6 neovim/1004 vim-wakatime/11.2.0'

/** Without an address the client would call WakaTime itself. */
export async function clientFor(stint, key, base = '/api/v1') {
  const client = new WakaTimeClient(key, `${await stint.listen()}${base}/`)
  client.axiosConfiguration.defaults.proxy = false
  return client
}

export async function read(caller, path) {
  const { status, body } = await caller.get(path)
  expect(status, `${path}: ${body.message}`).toBe(200)
  return body
}

/** Calls an address outside `/api/v1`, with a user's key or with none. */
export function getAt({ app }, url, user = undefined) {
  return app.inject({ url, headers: user ? { authorization: `Basic ${btoa(user.key)}` } : {} })
}

/** A list of entries as name → minutes. */
export function minutesOf(entries) {
  return Object.fromEntries(entries.map(({ name, total_seconds }) => [name, total_seconds / 60]))
}

/**
 * Ana lives in New York, where 11 March ends at 04:00 UTC. Her 39 minutes:
 * 10 in `shop` in January; 4 on the 11th and 6 on the 12th in `secret`; then 12 in `shop` and 7 in `secret`.
 */
export async function startWithAna() {
  const { stint, user } = await startWithUser({ username: 'Ana', timezone: 'America/New_York' })
  const shop = time => beat(time, 'shop', { branch: 'main', dependencies: ['react'], user_agent: VS_CODE })
  const secret = time =>
    beat(time, 'secret', { branch: 'merger', language: 'Go', category: 'debugging', user_agent: NEOVIM })
  await user.send(['2026-01-05T15:00Z', '2026-01-05T15:10Z', '14:00', '14:05'].map(shop), {
    'x-machine-name': 'tower',
  })
  await user.send(['03:56', '04:06', '14:12', '14:19'].map(secret), { 'x-machine-name': 'laptop' })
  return { stint, user }
}
