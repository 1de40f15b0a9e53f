import type { Policy } from '../../../platform/http/outside-requests'
import { isWakaTime, parseServerAddress, WAKATIME_BASE } from '../../../platform/http/server-address'

export const WAKAPI_PATH = '/compat/wakatime/v1'

/** Wakapi reads only under the first. Stint answers under both. */
const BASE_PATHS = [`/api${WAKAPI_PATH}`, '/api/v1']

/** How many folders deep a server may be mounted, when only one of its pages is given. */
const MOUNT_DEPTH_MAX = 2

export function parseAddress(pasted: string, policy: Policy): URL {
  return parseServerAddress(pasted, policy, 'Import a file instead')
}

/** Where the API may be, likeliest first. All share the address's origin, so the key may go to each. */
export function possibleBases(url: URL): string[] {
  if (isWakaTime(url)) return [WAKATIME_BASE]
  const given = url.pathname.replace(/\/(users\/.*|heartbeats?(\.bulk)?\/?)?$/, '')
  const folders = given.split('/').filter(Boolean)
  const depth = folders.indexOf('api')
  const depths = depth >= 0 ? [depth] : Array.from({ length: MOUNT_DEPTH_MAX + 1 }, (_, each) => each)
  const mounts = depths.map(each => ['', ...folders.slice(0, each)].join('/')).reverse()
  const usual = mounts.flatMap(mount => BASE_PATHS.map(path => mount + path))
  const paths = given.endsWith('/v1') ? [given, ...usual] : usual
  return [...new Set(paths)].map(path => url.origin + path)
}
