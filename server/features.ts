import { accounts } from './core/accounts/feature'
import { audit } from './core/audit/feature'
import { idempotency } from './core/idempotency/feature'
import { live } from './core/live/feature'
import { stats } from './core/stats/feature'
import { admin } from './edges/admin/feature'
import { dataExports } from './edges/exports/feature'
import { dataImports } from './edges/imports/feature'
import type { Feature } from './feature'
import { agents } from './features/agents/feature'
import { aliases } from './features/aliases/feature'
import { badges } from './features/badges/feature'
import { balances } from './features/balances/feature'
import { blog } from './features/blog/feature'
import { commits } from './features/commits/feature'
import { corrections } from './features/corrections/feature'
import { customers } from './features/customers/feature'
import { dashboard } from './features/dashboard/feature'
import { erasure } from './features/erasure/feature'
import { goals } from './features/goals/feature'
import { heartbeats } from './features/heartbeats/feature'
import { invoices } from './features/invoices/feature'
import { leaderboard } from './features/leaderboard/feature'
import { notifications } from './features/notifications/feature'
import { plans } from './features/plans/feature'
import { profiles } from './features/profiles/feature'
import { projects } from './features/projects/feature'
import { relay } from './features/relay/feature'
import { reports } from './features/reports/feature'
import { retention } from './features/retention/feature'
import { review } from './features/review/feature'
import { serverInfo } from './features/server-info/feature'
import { settings } from './features/settings/feature'
import { sso } from './features/sso/feature'
import { teamInvoices } from './features/team-invoices/feature'
import { teams } from './features/teams/feature'
import { tickets } from './features/tickets/feature'
import { timeline } from './features/timeline/feature'

/** An export is written and restored in this order, so a feature comes after those that its lines refer to. */
export const FEATURES: Feature[] = [
  serverInfo,
  accounts,
  audit,
  sso,
  idempotency,
  settings,
  plans,
  live,
  stats,
  projects,
  timeline,
  corrections,
  erasure,
  retention,
  agents,
  aliases,
  customers,
  tickets,
  commits,
  goals,
  teams,
  invoices,
  balances,
  teamInvoices,
  profiles,
  badges,
  review,
  dashboard,
  leaderboard,
  blog,
  reports,
  notifications,
  heartbeats,
  relay,
  dataImports,
  dataExports,
  admin,
]
