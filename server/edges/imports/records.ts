import type { AliasForm } from '../../../src/shared/api/aliases'
import type { Import, ImportFailure } from '../../../src/shared/api/imports'
import type { Day } from '../../../src/shared/time'
import type { Adjustment } from '../../features/heartbeats/field-reader'
import type { WireMarker } from '../../features/heartbeats/wire-form'
import type { Sender } from '../../time/senders/sender'
import type { Rules } from '../../time/timeline/timeline'

/** What every source of history is turned into, whether it is a file or another server. */
export type ImportRecord =
  /** The source's name and counting rules. It comes first, and is repeated if more becomes known. */
  | { kind: 'source'; source: SourceName; rules: Partial<Rules>; isWakapi?: boolean }
  /** `item` has the fields that a plugin sends. `place` locates it in the source: "line 12", "2026-01-03, item 4". */
  | {
      kind: 'heartbeat'
      item: unknown
      sender: Sender
      isWholeSecond: boolean
      place: string
      /** The fields that the reader left out of `item`. */
      adjustments?: Adjustment[]
    }
  /** The marker of a heartbeat that was erased on another Stint. */
  | { kind: 'marker'; marker: WireMarker; place: string }
  /** A row that could not be read. The rest of the source still counts. */
  | { kind: 'unreadable'; reason: string; place: string }
  /** A line of Stint's own export, parsed but not yet checked. */
  | { kind: 'stint'; value: unknown; place: string }
  | ({ kind: 'totals' } & SourceTotals)
  /** A total in a file that could not be read. `at` locates it. */
  | { kind: 'lostTotal'; field: string; reason: string; at: string }
  | ({ kind: 'names' } & SourceNames)
  /** The earliest day that was asked of a server which does not tell where its history begins. */
  | { kind: 'searched'; firstDay: Day }

/** What a source has counted itself. Several such records add to each other. */
export interface SourceTotals {
  /** Milliseconds by local day. */
  days?: [Day, number][]
  /** One figure for all of its heartbeats. */
  overallMs?: number
  /** The days whose heartbeats could not be fetched. */
  missingDays?: Day[]
  /** It may have totals, but failed to give them. */
  isUnavailable?: boolean
}

/** How the user had renamed and labelled things in the source. */
export interface SourceNames {
  merges: { from: string; into: string }[]
  aliases: AliasForm[]
  labels: { project: string; labels: string[] }[]
  isComplete: boolean
}

export type SourceName = NonNullable<Import['source']>

export interface ImportBatch {
  /** At most 1,000. */
  records: ImportRecord[]
  /** How much of the source has been read, from 0 to 1. */
  progress: number
  /** The text encoding of the files read so far. */
  encoding?: string
}

export type ImportSource = AsyncIterable<ImportBatch>

/** Ends an import, with a message for its user. What was stored before it stays. */
export class ImportError extends Error {
  constructor(
    readonly code: ImportFailure,
    message: string,
  ) {
    super(message)
  }
}
