import { z } from 'zod'
import { checked, type Section } from '../../core/export-section'
import { hashInHex, type Heartbeat, isStripped } from '../../time/rule/heartbeat'
import { ALL_TIME, readHeartbeatsInPages } from '../../time/timeline/heartbeat-pages'
import { readImportedItem } from './read-item'
import { IdentityHash, readHash, readMarker, toWireHeartbeat, toWireMarker, WireMarker } from './wire-form'

/** The export's own fields. The other fields are validated as a plugin's heartbeat. */
const HeartbeatLine = z.looseObject({
  is_whole_second: z.boolean().default(false),
  is_renamed: z.boolean().default(false),
  /** A stripped heartbeat's identity no longer follows from its fields. */
  hash: IdentityHash.optional(),
})

export const HEARTBEATS: Section = {
  kind: 'heartbeat',

  // Markers are written here too, in timeline order.
  async *pages({ services, userId }) {
    for await (const page of readHeartbeatsInPages(services.db, userId, ALL_TIME)) yield page.map(toLine)
  },

  restore: checked(HeartbeatLine, ({ services }, item) => {
    const sender = { userAgent: null, machine: null }
    const read = readImportedItem({ item, sender, isWholeSecond: item.is_whole_second }, services.clock.now())
    if (typeof read === 'string') return read
    return { ...read, isRenamed: item.is_renamed, ...(item.hash && isStripped(read) && readHash(item.hash)) }
  }),
}

export const MARKERS: Section = {
  kind: 'marker',
  restore: checked(WireMarker, ({ services }, line) => readMarker(line, services.clock.now())),
}

/** A line leaves out what is null or false, apart from `is_write`, which is part of a heartbeat's identity. */
function toLine(heartbeat: Heartbeat): object {
  const { sent } = heartbeat
  const fields = sent
    ? {
        ...toWireHeartbeat(heartbeat, sent),
        is_renamed: heartbeat.isRenamed ?? false,
        hash: isStripped(heartbeat) ? hashInHex(heartbeat) : null,
      }
    : { kind: MARKERS.kind, ...toWireMarker(heartbeat) }
  const line: Record<string, unknown> = {}
  for (const [name, value] of Object.entries(fields)) {
    if (value !== null && (value !== false || name === 'is_write')) line[name] = value
  }
  return line
}
