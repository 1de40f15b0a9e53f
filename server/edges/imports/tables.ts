import type { Generated } from 'kysely'
import type { Import } from '../../../src/shared/api/imports'
import type { Flag } from '../../platform/db/schema'

export interface ImportsTable {
  /** Orders the imports of one millisecond. */
  number: Generated<number>
  id: string
  user_id: number
  status: Import['status']
  name: string
  /** JSON: an `Outcome`. */
  outcome: string
  /** JSON: the `Baseline` that `reconciliation` is worked out from. */
  baseline: string | null
  /** JSON: a `Reconciliation`. */
  reconciliation: string | null
  failure: string | null
  failure_code: Import['failure']
  /** Tells the process that runs it, which may be another, to stop. */
  is_cancelled: Generated<Flag>
  created_ms: number
  /** When it last saved progress. `host` and `pid` identify its process. */
  alive_ms: number
  host: string
  pid: number
}

export interface ImportTables {
  imports: ImportsTable
}
