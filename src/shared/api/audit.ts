import { z } from 'zod'
import { ADMIN_PAGE_SIZE } from '../admin-limits'
import { AUDIT_ACTIONS, AUDIT_CATEGORY_NAMES, AUDIT_METHODS, AUDIT_REASONS, AUDIT_SOURCES } from '../audit'
import { PLAN_TYPES, ROLES } from '../choices'
import { type EndpointTable, Instant, pageOf, SentInstant } from './envelope'

/** No field takes free text, which keeps secrets and the names of projects and files out of the log. */
export const AuditDetails = z
  .object({
    method: z.enum(AUDIT_METHODS).describe('What was shown to sign in. `email` is a mailed code or link.'),
    factor: z.enum(AUDIT_METHODS).describe('The second factor that was shown as well.'),
    reason: z.enum(AUDIT_REASONS).describe('Why a sign-in failed.'),
    role: z.enum(ROLES).describe('The new role.'),
    plan: z.enum(PLAN_TYPES).describe('The new plan.'),
    count: z.int().describe('How many sign-ins, keys, invitations or rows it concerned.'),
    days: z.int().describe('The retention period.'),
    id: z.uuid().describe('The id of the key, invitation or team.'),
  })
  .partial()
export type AuditDetails = z.infer<typeof AuditDetails>

const AuditAccount = z.object({
  id: z.string(),
  username: z
    .string()
    .nullable()
    .describe('The present or last name. Null if its owner deleted the account.'),
  isDeleted: z.boolean(),
})
export type AuditAccount = z.infer<typeof AuditAccount>

export const AuditEntry = z.object({
  id: z.string(),
  at: Instant,
  action: z.enum(AUDIT_ACTIONS),
  actor: AuditAccount.nullable().describe(
    'Who acted. Null for a command, the server, or a caller who is not signed in.',
  ),
  user: AuditAccount.nullable().describe('The account that it concerned.'),
  source: z.enum(AUDIT_SOURCES),
  ip: z.string().nullable().describe("The caller's IP address."),
  details: AuditDetails,
})
export type AuditEntry = z.infer<typeof AuditEntry>

export const Paging = z.object({
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  limit: z.coerce.number().int().min(1).max(ADMIN_PAGE_SIZE.max).default(ADMIN_PAGE_SIZE.default),
})

const Bound = z.union(
  [z.iso.date(), SentInstant],
  'must be a date such as 2026-03-12, or an ISO 8601 instant with a zone',
)

export const OwnAuditQuery = z.object({
  category: z.enum(AUDIT_CATEGORY_NAMES).optional(),
  action: z.enum(AUDIT_ACTIONS).optional(),
  start: Bound.optional().describe('The first day, in your zone, or the first instant.'),
  end: Bound.optional().describe('The last day, in your zone, or the instant to stop before.'),
  ...Paging.shape,
  format: z.enum(['json', 'csv']).default('json').describe('A CSV file has the entries of all pages.'),
})

export const AuditPage = pageOf(AuditEntry).extend({
  keptDays: z.int().describe('How long an entry is kept.'),
})
export type AuditPage = z.infer<typeof AuditPage>

export const AUDIT_ENDPOINTS = {
  'GET /user/audit': {
    summary: 'List what was done by or to your account, newest first',
    description: "An administrator's IP address is left out.",
    querystring: OwnAuditQuery,
    response: { 200: AuditPage },
  },
} satisfies EndpointTable
