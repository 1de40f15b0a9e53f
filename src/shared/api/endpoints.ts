import type { z } from 'zod'
import { ACCOUNT_ENDPOINTS, API_KEY_ENDPOINTS, INVITATION_ENDPOINTS } from './account-endpoints'
import { ADMIN_ENDPOINTS } from './admin'
import { AGENT_ENDPOINTS } from './agents'
import { ALIAS_ENDPOINTS } from './aliases'
import { AUDIT_ENDPOINTS } from './audit'
import { BLOG_ENDPOINTS } from './blog'
import { CARD_LINK_ENDPOINTS } from './card-links'
import { COMMIT_ENDPOINTS } from './commits'
import { CORRECTION_ENDPOINTS } from './corrections'
import { CUSTOMER_ENDPOINTS } from './customers'
import { DASHBOARD_ENDPOINTS } from './dashboard'
import type { EndpointTable } from './envelope'
import { EXPORT_ENDPOINTS } from './exports'
import { GOAL_ENDPOINTS } from './goals'
import { HEARTBEAT_ENDPOINTS } from './heartbeats'
import { IMPORT_ENDPOINTS } from './imports'
import { INVOICE_ENDPOINTS } from './invoice-endpoints'
import { LEADERBOARD_ENDPOINTS } from './leaderboard'
import { NOTIFICATION_ENDPOINTS } from './notifications'
import { PLAN_ENDPOINTS } from './plans'
import { BADGE_ENDPOINTS, PROFILE_ENDPOINTS } from './profiles'
import { PROJECT_ENDPOINTS } from './projects'
import { RELAY_ENDPOINTS } from './relay'
import { REPORT_ENDPOINTS } from './reports'
import { RETENTION_ENDPOINTS } from './retention'
import { REVIEW_ENDPOINTS } from './review'
import { SERVER_INFO_ENDPOINTS } from './server-info'
import { SETTINGS_ENDPOINTS } from './settings'
import { SIGN_IN_ENDPOINTS } from './sign-in'
import { SSO_ENDPOINTS } from './sso'
import { STATS_ENDPOINTS } from './stats'
import { TEAM_ENDPOINTS, TEAM_INVITATION_ENDPOINTS } from './team-endpoints'
import { TEAM_INVOICE_ENDPOINTS } from './team-invoices'
import { TEAM_PROJECT_ENDPOINTS } from './team-projects'
import { TICKET_ENDPOINTS } from './tickets'
import { TIMELINE_ENDPOINTS } from './timeline'

/** Gives a table's endpoints their OpenAPI tag, which is their page in the API reference. */
function tagged<Table extends EndpointTable>(tag: string, table: Table): Table {
  const entries = Object.entries(table).map(([key, endpoint]) => [key, { ...endpoint, tags: [tag] }])
  return Object.fromEntries(entries) as Table
}

/** The server adds these with `route`. The browser imports only their type, which keeps Zod out of its bundle. */
export const ENDPOINTS = {
  ...tagged('API keys', API_KEY_ENDPOINTS),
  ...tagged('Invitations', INVITATION_ENDPOINTS),
  ...tagged('Accounts', ACCOUNT_ENDPOINTS),
  ...tagged('Agents', AGENT_ENDPOINTS),
  ...tagged('Blog', BLOG_ENDPOINTS),
  ...tagged('Corrections', CORRECTION_ENDPOINTS),
  ...tagged('Import and export', EXPORT_ENDPOINTS),
  ...tagged('Goals', GOAL_ENDPOINTS),
  ...tagged('Heartbeats', HEARTBEAT_ENDPOINTS),
  ...tagged('Import and export', IMPORT_ENDPOINTS),
  ...tagged('Invoices', INVOICE_ENDPOINTS),
  ...tagged('Leaderboard', LEADERBOARD_ENDPOINTS),
  ...tagged('Notifications', NOTIFICATION_ENDPOINTS),
  ...tagged('Plans', PLAN_ENDPOINTS),
  ...tagged('Profiles', PROFILE_ENDPOINTS),
  ...tagged('Badges', BADGE_ENDPOINTS),
  ...tagged('Projects', PROJECT_ENDPOINTS),
  ...tagged('Server', SERVER_INFO_ENDPOINTS),
  ...tagged('Settings', SETTINGS_ENDPOINTS),
  ...tagged('Statistics', STATS_ENDPOINTS),
  ...tagged('Team invitations', TEAM_INVITATION_ENDPOINTS),
  ...tagged('Teams', TEAM_ENDPOINTS),
  ...tagged('Tickets', TICKET_ENDPOINTS),
  ...tagged('Commits', COMMIT_ENDPOINTS),
  ...tagged('Customers', CUSTOMER_ENDPOINTS),
  ...tagged('Team invoices', TEAM_INVOICE_ENDPOINTS),
  ...tagged('Reports', REPORT_ENDPOINTS),
  ...tagged('Teams', TEAM_PROJECT_ENDPOINTS),
  ...tagged('Administration', ADMIN_ENDPOINTS),
  ...tagged('Accounts', AUDIT_ENDPOINTS),
  ...tagged('Accounts', SIGN_IN_ENDPOINTS),
  ...tagged('Accounts', SSO_ENDPOINTS),
  ...tagged('Administration', RETENTION_ENDPOINTS),
  ...tagged('Statistics', DASHBOARD_ENDPOINTS),
  ...tagged('Statistics', REVIEW_ENDPOINTS),
  ...tagged('Heartbeats', ALIAS_ENDPOINTS),
  ...tagged('Heartbeats', RELAY_ENDPOINTS),
  ...tagged('Badges', CARD_LINK_ENDPOINTS),
  ...tagged('Timeline', TIMELINE_ENDPOINTS),
}

export type Endpoints = typeof ENDPOINTS
export type EndpointKey = keyof Endpoints

/** A query is checked against its parsed values, because Zod types the input of a coerced number as `unknown`. */
type Query<Schema> = { [Name in keyof z.input<Schema>]: z.output<Schema>[Name & keyof z.output<Schema>] }

/** What a caller sends: `params`, `query` and `body`, as far as the endpoint has them. */
export type Inputs<Endpoint> = (Endpoint extends { params: infer Schema }
  ? { params: z.input<Schema> }
  : { params?: never }) &
  (Endpoint extends { body: infer Schema } ? { body: z.input<Schema> } : { body?: never }) &
  (Endpoint extends { querystring: infer Schema }
    ? object extends Query<Schema>
      ? { query?: Query<Schema> }
      : { query: Query<Schema> }
    : { query?: never })

export type Answer<Key extends EndpointKey> = Key extends unknown
  ? z.output<Endpoints[Key]['response'][keyof Endpoints[Key]['response']]>
  : never

/** The endpoints that answer with `{success, data}`. */
export type DataKey = {
  [Key in EndpointKey]: Answer<Key> extends { data: unknown } ? Key : never
}[EndpointKey]
export type Data<Key extends DataKey> = Answer<Key> extends { data: infer Value } ? Value : never
