import type { Expression, ExpressionBuilder, SqlBool } from 'kysely'
import type { DraftForm } from '../../../src/shared/api/invoice-form'
import type { Invoice } from '../../../src/shared/api/invoices'
import type { Db, Tables } from '../../platform/db/schema'
import type { Services } from '../../services'
import type { LockedTimeline } from '../../time/timeline/timeline'
import type { BodyColumns, InvoiceRow } from './rows'

export type RowFilter = (where: ExpressionBuilder<Tables, 'invoices'>) => Expression<SqlBool>

export interface MeasuredDraft {
  columns: BodyColumns
  /** Stores what the book keeps beside the draft's row, in the same transaction. */
  saveParts?: (tx: Db, draft: InvoiceRow) => Promise<void>
}

/** A set of invoices of which no two bill the same hour: a user's own, or a team's. */
export interface Book {
  services: Services
  /** Who is acting. Their plan counts, and what they issue bears their details and their next number. */
  userId: number
  teamId: string | null
  /** The rows that the book shows. */
  holds: RowFilter
  /** Runs a transaction that no other change to the book, or to the user's numbers, can overlap. */
  lock: <Result>(work: (locked: LockedTimeline) => Promise<Result>) => Promise<Result>
  measure: (form: DraftForm) => Promise<MeasuredDraft>
  /**
   * Throws unless a draft's work is unclaimed and unchanged. That takes too long for the lock, so it returns
   * a quick test of whether its finding still stands.
   */
  check: (draft: InvoiceRow) => Promise<(tx: Db) => Promise<boolean>>
  /** What the user may see of a row. */
  show: (db: Db, row: InvoiceRow) => Promise<Invoice>
}
