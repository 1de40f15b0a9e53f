import type { AgentSheet } from '../../../src/shared/api/invoice-agents'
import type { Timesheet } from '../../../src/shared/api/invoice-figures'
import type { InvoiceContent, InvoiceStatus } from '../../../src/shared/api/invoices'
import type { Calendar } from '../../../src/shared/timezone'
import { snapshot } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import type { Interval } from '../../time/rule/corrections'
import { readPieces } from '../../time/timeline/pieces'
import { findProject } from '../../time/timeline/projects'
import type { Timeline } from '../../time/timeline/timeline'
import { readCustomerRenames } from '../customers/rows'
import type { AgentClaims } from './agent-claims'
import { unpack } from './intervals'
import { agentClaimsOf, agentSheetsOf, contentOf, idsWithin, readRow, rowsOfUser, timesheetsOf } from './rows'

/** The dates that an invoice covers, in the calendar of the person whose time it bills, and how it counted. */
export interface BillTerms
  extends
    Calendar,
    Pick<
      InvoiceContent,
      'start' | 'end' | 'countsAgents' | 'countsAi' | 'agentHourlyRate' | 'includeAgentCost'
    > {
  customer: { name: string }
}

/** What one invoice bills of one person's work. */
export interface Bill {
  number: string
  terms: BillTerms
  timesheets: Timesheet[]
  claims: Interval[]
  agentSheets?: AgentSheet[]
  agentClaims?: AgentClaims
}

/** The invoices of one book, as far as they bill one person's work. */
export interface Bills {
  /** Resolves with a function from an invoice's customer to their name today. */
  customerRenames?: () => Promise<(name: string) => string>
  /** The ids of those whose period or claims overlap an interval, oldest first. */
  idsWithin: (statuses: InvoiceStatus[], reach: Interval) => Promise<string[]>
  read: (id: string) => Promise<Bill>
  /** The name that a timesheet's project has today, if it still exists. */
  currentName: (sheet: Timesheet) => Promise<string | undefined>
}

export function ownBills(db: Db, timeline: Timeline): Bills {
  const { userId } = timeline
  return {
    idsWithin: (statuses, reach) => idsWithin(db, userId, statuses, reach),
    customerRenames: () => readCustomerRenames(db, userId),

    async read(id) {
      const row = await readRow(db, rowsOfUser(userId), id)
      return {
        number: row.number ?? '',
        terms: contentOf(row),
        timesheets: timesheetsOf(row),
        claims: unpack(row.claims),
        agentSheets: agentSheetsOf(row),
        agentClaims: agentClaimsOf(row),
      }
    },

    // If the name is gone (an undone rename), the billed time identifies the project.
    async currentName(sheet) {
      const project = await findProject(db, userId, sheet.project)
      if (project || sheet.firstAt === null) return project?.name
      const startMs = Date.parse(sheet.firstAt)
      const [piece] = await snapshot(db, tx => readPieces(tx, timeline, { startMs, endMs: startMs + 1 }))
      return piece?.names.project
    },
  }
}
