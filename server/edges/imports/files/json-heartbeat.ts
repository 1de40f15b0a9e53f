import type { Sender } from '../../../time/senders/sender'
import type { ImportRecord } from '../records'
import { isObject } from './json-value'
import { BadValue, unreadable } from './problems'
import { dropUnknowns } from './unknowns'
import { readTime, readTruth, toSeconds } from './values'

export interface JsonSource {
  /** Whether the source cuts times to whole seconds. */
  cutsTimes: boolean
  senderOf(item: Record<string, unknown>): Sender
}

export function jsonHeartbeat(item: unknown, place: string, source: JsonSource): ImportRecord {
  if (item instanceof BadValue) return item.at(place)
  if (!isObject(item)) return unreadable('is not a heartbeat', place)

  const time = timeOf(item.time)
  if (time instanceof BadValue) return time.at(place)
  const isWrite = typeof item.is_write === 'string' ? readTruth(item.is_write) : item.is_write

  const sender = source.senderOf(item)
  item.time = time
  // A value that cannot be read is left for the checks, which drop it and say so.
  if (!(isWrite instanceof BadValue)) item.is_write = isWrite
  // Cleared, or it would override the sender's user agent, which may be more complete.
  item.user_agent = null
  dropUnknowns(item)
  return { kind: 'heartbeat', item, sender, isWholeSecond: source.cutsTimes && Number.isInteger(time), place }
}

function timeOf(time: unknown): unknown {
  if (typeof time === 'string') return readTime(time)
  if (time === 0) return new BadValue('time is missing', '')
  return typeof time === 'number' ? toSeconds(time) : time
}
