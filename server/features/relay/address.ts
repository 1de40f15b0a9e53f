import type { Config } from '../../platform/config'
import { parseServerAddress, serverPolicy } from '../../platform/http/server-address'

const UPLOAD_PATH = /(\/users\/[^/]+)?\/heartbeats?(\.bulk)?$/
/** The pages of Wakapi and of Stint that somebody has open when they copy their key. */
const PAGE_PATH = /\/(summary|settings|setup|projects|leaderboard|login|app\/[\w/-]+)$/
const API_PATH = /\/api(\/|$)|\/v1$/

/** Turns a pasted address into an `api_url`. Its query is dropped, because it can hold a key. */
export function toApiAddress(pasted: string, config: Pick<Config, 'allowPrivateAddresses'>): string {
  const url = parseServerAddress(pasted, serverPolicy(config), 'Use a public https address')
  const path = url.pathname.replace(/\/+$/, '').replace(UPLOAD_PATH, '')
  // WakaTime, Wakapi and Stint all take heartbeats under this prefix.
  return url.origin + (API_PATH.test(path) ? path : `${path.replace(PAGE_PATH, '')}/api/v1`)
}
