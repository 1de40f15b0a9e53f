// The entry of the threads that read SQLite. It imports only reads, so that a thread stays small.
import { STATS_READS } from './core/stats/reads'
import { WAKATIME_READS } from './edges/wakatime/read/reads'
import { AGENT_READS } from './features/agents/reads'
import { BALANCE_READS } from './features/balances/reads'
import { COMMIT_READS } from './features/commits/reads'
import { CUSTOMER_READS } from './features/customers/reads'
import { DASHBOARD_READS } from './features/dashboard/reads'
import { HISTORY } from './features/profiles/reads'
import { PROJECT_READS } from './features/projects/reads'
import { REPORT_READS } from './features/reports/reads'
import { REVIEW_READS } from './features/review/reads'
import { TEAM_READS } from './features/teams/reads'
import { TICKET_READS } from './features/tickets/reads'
import { TIMELINE_READS } from './features/timeline/reads'
import { serveReads } from './platform/reads/worker'

export default serveReads([
  ...STATS_READS,
  ...PROJECT_READS,
  ...AGENT_READS,
  ...TIMELINE_READS,
  ...TICKET_READS,
  ...COMMIT_READS,
  ...CUSTOMER_READS,
  ...BALANCE_READS,
  ...REPORT_READS,
  ...TEAM_READS,
  ...DASHBOARD_READS,
  ...REVIEW_READS,
  ...WAKATIME_READS,
  HISTORY,
])
