import { isUtf8 } from 'node:buffer'
import type { IncomingHttpHeaders } from 'node:http'
import { LRUCache } from 'lru-cache'
import { USER_AGENT_MAX } from '../../../src/shared/api/heartbeats'
import { NAME_MAX } from '../../../src/shared/limits'
import type { ContextFields } from '../rule/context'
import { UNKNOWN } from '../rule/names'
import { joinNames, type SentNames, splitNames } from './sent-names'
import { systemName } from './systems'
import { nameOf } from './tools'
import { parseUserAgent } from './user-agent'

/** The sender as given by the request's headers. */
export type Sender = Pick<ContextFields, 'userAgent' | 'machine'>

/** One version of WakaTime's CLI URL-encodes the machine name again for each of a run's up to 40 requests. */
const MAX_DECODINGS = 50

export function senderOf(headers: IncomingHttpHeaders): Sender {
  return makeSender(fromUtf8(headers['user-agent'] ?? ''), fromUtf8(String(headers['x-machine-name'] ?? '')))
}

/** Long names are cut, not refused: refusing would block every heartbeat of that machine. */
export function makeSender(userAgent: string, escapedMachine: string): Sender {
  return {
    userAgent: tidy(userAgent, USER_AGENT_MAX),
    machine: tidy(decodeMachineName(escapedMachine), NAME_MAX),
  }
}

/** A script that sets no user agent gets its library's, which says nothing of the editor. */
const HTTP_CLIENT = /^(curl|wget|axios|okhttp|reqwest|node|python|java|go-http-client)(-|$)/i

/** A sender repeats its names in every heartbeat, and parsing costs more than the rest of a heartbeat's checks. */
const named = new LRUCache<string, string>({ max: 1000 })

/**
 * Adds an editor and a system to a user agent, unless it says the same. With `fill`, a name is added only where
 * the user agent has none.
 */
export function withNames(
  userAgent: string | null,
  names: SentNames,
  mode: 'replace' | 'fill',
): string | null {
  const key = [mode, userAgent, names.editor, names.system].join('\0')
  let result = named.get(key)
  if (result === undefined) named.set(key, (result = addNames(userAgent ?? '', names, mode === 'replace')))
  return result || null
}

function addNames(stored: string, { editor, system }: SentNames, replaces: boolean): string {
  const told = parseUserAgent(stored)
  const isNews = (name: string, toldName: string): boolean =>
    name !== toldName &&
    name.toLowerCase() !== UNKNOWN.toLowerCase() &&
    (replaces || toldName === UNKNOWN || HTTP_CLIENT.test(toldName))
  const { userAgent, ...earlier } = splitNames(stored)
  return joinNames(userAgent, {
    editor: editor && isNews(nameOf(editor), told.editor) ? editor : earlier.editor,
    system: system && isNews(systemName(system), told.operatingSystem) ? system : earlier.system,
  })
}

/** Node reads headers as Latin-1, but older plugins write UTF-8. */
function fromUtf8(header: string): string {
  const bytes = Buffer.from(header, 'latin1')
  return isUtf8(bytes) ? bytes.toString() : header
}

function decodeMachineName(name: string): string {
  for (let round = 0; round < MAX_DECODINGS; round++) {
    let decoded: string
    try {
      decoded = decodeURIComponent(name.replaceAll('+', ' '))
    } catch {
      break
    }
    if (decoded === name) break
    name = decoded
  }
  return name
}

function tidy(value: string, maxLength: number): string | null {
  return (
    value
      .replace(/\p{Cc}/gu, '')
      .normalize()
      .slice(0, maxLength)
      .trim()
      .toWellFormed() || null
  )
}
