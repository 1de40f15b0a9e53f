import type { Config } from '../config'
import { invalidInput } from './errors'
import { findUrlProblem, type Policy } from './outside-requests'

export const WAKATIME_BASE = 'https://api.wakatime.com/api/v1'
const WAKATIME_HOST = /^((www|api)\.)?wakatime\.com$/
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i

/** The rule for calling another time tracker. One in the operator's own network seldom has a certificate. */
export function serverPolicy({ allowPrivateAddresses }: Pick<Config, 'allowPrivateAddresses'>): Policy {
  return { allowPrivateAddresses, allowPlainHttp: allowPrivateAddresses }
}

/**
 * Takes what people paste: a host, any page of the server, or the `api_url` line of a plugin's settings.
 * `alternative` is what the user can do about an address that only the operator can allow.
 */
export function parseServerAddress(pasted: string, policy: Policy, alternative: string): URL {
  const bare = pasted
    .trim()
    .replace(/^api_url\s*=\s*/i, '')
    .replace(/^["'<]|["'>]$/g, '')
  const scheme = THIS_MACHINE.test(bare) && policy.allowPlainHttp ? 'http' : 'https'
  const address = /^[a-z][a-z\d+.-]*:\/\//i.test(bare) ? bare : `${scheme}://${bare}`
  if (!URL.canParse(address))
    throw invalidInput('address', 'Address must look like https://wakapi.example.com')

  const url = new URL(isWakaTime(new URL(address)) ? WAKATIME_BASE : address)
  const problem = findUrlProblem(url.href, policy)
  if (!problem) return url
  const isForOperator = !findUrlProblem(url.href, serverPolicy({ allowPrivateAddresses: true }))
  const remedy = isForOperator
    ? `. ${alternative}, or ask whoever runs this server to set STINT_ALLOW_PRIVATE_ADDRESSES=on`
    : ''
  throw invalidInput('address', `Address ${problem}${remedy}`)
}

export function isWakaTime(url: URL): boolean {
  return WAKATIME_HOST.test(url.hostname)
}
