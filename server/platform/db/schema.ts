import type { Kysely } from 'kysely'
import type { AccountTables } from '../../core/accounts/tables'
import type { AuditTables } from '../../core/audit/tables'
import type { IdempotencyTables } from '../../core/idempotency/tables'
import type { NotificationTables } from '../../core/notify/tables'
import type { ImportTables } from '../../edges/imports/tables'
import type { AgentTables } from '../../features/agents/tables'
import type { BadgeTables } from '../../features/badges/tables'
import type { BlogTables } from '../../features/blog/tables'
import type { CommitTables } from '../../features/commits/tables'
import type { CorrectionTables } from '../../features/corrections/tables'
import type { CustomerTables } from '../../features/customers/tables'
import type { GoalTables } from '../../features/goals/tables'
import type { HeartbeatTables } from '../../features/heartbeats/tables'
import type { InvoiceTables } from '../../features/invoices/tables'
import type { LeaderboardTables } from '../../features/leaderboard/tables'
import type { PlanTables } from '../../features/plans/tables'
import type { ProfileTables } from '../../features/profiles/tables'
import type { RelayTables } from '../../features/relay/tables'
import type { ReviewTables } from '../../features/review/tables'
import type { SsoTables } from '../../features/sso/tables'
import type { TeamInvoiceTables } from '../../features/team-invoices/tables'
import type { TeamTables } from '../../features/teams/tables'
import type { TicketTables } from '../../features/tickets/tables'
import type { TimelineTables } from '../../time/timeline/tables'
import type { ClusterTables } from '../cluster/tables'
import type { TasksTable } from '../tasks/task'

/** SQLite has no boolean type, so both databases store 0 or 1. */
export type Flag = 0 | 1

export function toFlag(value: boolean): Flag {
  return value ? 1 : 0
}

/** Each folder that has tables declares them in its `tables.ts`. */
export interface Tables
  extends
    AccountTables,
    AgentTables,
    BlogTables,
    ClusterTables,
    CorrectionTables,
    GoalTables,
    HeartbeatTables,
    IdempotencyTables,
    ImportTables,
    InvoiceTables,
    LeaderboardTables,
    NotificationTables,
    PlanTables,
    ProfileTables,
    TeamTables,
    TicketTables,
    CommitTables,
    CustomerTables,
    TeamInvoiceTables,
    AuditTables,
    SsoTables,
    ReviewTables,
    RelayTables,
    BadgeTables,
    TimelineTables {
  server_settings: { name: string; value: string }
  tasks: TasksTable
}

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>
