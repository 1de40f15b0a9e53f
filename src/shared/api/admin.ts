import { z } from 'zod'
import { INVITEES_MAX, LISTED_TASKS_MAX } from '../admin-limits'
import { LOCALES, PLAN_TYPES, ROLES } from '../choices'
import { EMAIL_MAX } from '../limits'
import { Email, Invitation, NewInvitation, SecondFactorProof } from './accounts'
import { AuditPage, OwnAuditQuery, Paging } from './audit'
import { type EndpointTable, IdParams, Instant, pageOf, Success, successWith, text } from './envelope'

const Name = text(EMAIL_MAX).trim().min(1)
const UserParams = z.object({ username: Name.describe('A username or an email address.') })
const Status = z.enum(['active', 'suspended'])

const WaitingTeam = z.object({
  id: z.string(),
  name: z.string(),
  members: z.array(z.string()).describe('The usernames of the active members, who could take it over.'),
})
export type WaitingTeam = z.infer<typeof WaitingTeam>

export const AdminUser = z.object({
  id: z.string(),
  username: z.string(),
  email: z.string().nullable().describe('Null for the demo account, which sees no addresses.'),
  role: z.enum(ROLES),
  status: Status,
  plan: z.enum(PLAN_TYPES),
  signInMethods: z.array(z.enum(['password', 'sso', 'totp', 'passkey'])),
  createdAt: Instant,
  lastActiveAt: Instant.nullable().describe('The last use of a sign-in or an API key, to a few minutes.'),
  suspendedAt: Instant.nullable(),
  waitingTeams: z.array(WaitingTeam).describe('The teams that it owns. Empty unless it is suspended.'),
})
export type AdminUser = z.infer<typeof AdminUser>

const UserQuery = z.object({
  search: text(EMAIL_MAX).trim().optional().describe('A part of a username or an email address.'),
  role: z.enum(ROLES).optional(),
  status: Status.optional(),
  ...Paging.shape,
})
export type AdminUserQuery = z.infer<typeof UserQuery>

const InviteRequest = z.object({
  emails: z.array(Email).min(1).max(INVITEES_MAX),
  language: z.enum(LOCALES).optional().describe('Of the mail. Yours when missing.'),
})
export type InviteRequest = z.infer<typeof InviteRequest>

const Invited = z.object({
  email: z.string(),
  status: z
    .enum(['mailed', 'created', 'mail_failed', 'has_account'])
    .describe('After `created` (the server has no mail) or `mail_failed`, pass the link on yourself.'),
  ...NewInvitation.partial().shape,
})
export type Invited = z.infer<typeof Invited>

const OpenInvitation = Invitation.extend({
  email: z.string().nullable().describe('Whom an administrator made it for.'),
  invitedBy: z.string().describe('A username.'),
})
export type OpenInvitation = z.infer<typeof OpenInvitation>

const AuditQuery = z.object({
  user: Name.optional().describe(
    'The entries by or about an account: its username, also after its deletion, its email address, or `#` and its id.',
  ),
  ip: text(64).trim().min(1).optional().describe('A whole IP address.'),
  ...OwnAuditQuery.shape,
})
export type AuditQuery = z.infer<typeof AuditQuery>

const ServerState = z.object({
  version: z.string(),
  nodeVersion: z.string(),
  database: z.object({ kind: z.enum(['sqlite', 'postgres']), sizeBytes: z.int() }),
  lastBackupAt: Instant.nullable().describe('Of `stint backup`. Other tools are not noticed.'),
  mail: z.object({
    isConfigured: z.boolean(),
    waiting: z.int().describe('Notifications that are still to be mailed.'),
    retrying: z.int().describe('Those of them that have been tried.'),
  }),
  users: z.object({ total: z.int(), admins: z.int(), suspended: z.int() }),
  auditDays: z.int(),
  tasks: z
    .array(
      z.object({
        kind: z.string().describe('Such as `import`, `rebuild` or `erase account`.'),
        username: z.string().nullable().describe('Null for an account that is being erased.'),
        isRunning: z.boolean().describe('False while it waits for its turn, or to be resumed.'),
      }),
    )
    .describe(`The oldest ${LISTED_TASKS_MAX} tasks and imports.`),
})
export type ServerState = z.infer<typeof ServerState>

const oneUser = { params: UserParams, response: { 200: successWith(AdminUser) } }
const ASKS_FACTOR = 'If you have a second factor, show it in the body.'

export const ADMIN_ENDPOINTS = {
  'GET /admin/users': {
    summary: 'List or search the accounts, by username',
    querystring: UserQuery,
    response: { 200: pageOf(AdminUser) },
  },
  'POST /admin/users/:username/suspend': {
    summary: 'Suspend an account',
    description:
      'Ends its sign-ins, sockets and invitations, and stops its keys and cards. Its hours stay, also in teams. The teams that it owns wait for you to hand them over.',
    ...oneUser,
  },
  'POST /admin/users/:username/resume': {
    summary: 'Resume a suspended account',
    description: 'Its keys and cards work again, so its editors send what they have queued.',
    ...oneUser,
  },
  'PUT /admin/users/:username/teams/:id/owner': {
    summary: "Hand a suspended account's team to another member",
    description: `The member owns it at once, with its invoices, and is told. ${ASKS_FACTOR}`,
    ...oneUser,
    params: UserParams.extend(IdParams.shape),
    body: z.object({
      username: Name.describe("An active member's username or email address."),
      ...SecondFactorProof.shape,
    }),
  },
  'PUT /admin/users/:username/role': {
    summary: "Set an account's role",
    description: ASKS_FACTOR,
    body: z.object({ role: z.enum(ROLES), ...SecondFactorProof.shape }),
    ...oneUser,
  },
  'PUT /admin/users/:username/plan': {
    summary: 'Give an account a plan, with no payment',
    body: z.object({ plan: z.enum(PLAN_TYPES) }),
    ...oneUser,
  },
  'POST /admin/users/:username/reset-link': {
    summary: "Make a link that sets an account's password",
    description: `The user is told. ${ASKS_FACTOR}`,
    params: UserParams,
    body: SecondFactorProof.nullish(),
    response: { 200: successWith(z.object({ url: z.string(), expiresAt: Instant })) },
  },
  'DELETE /admin/users/:username/second-factor': {
    summary: "Clear an account's authenticator app, passkeys and recovery codes",
    description: `The user is signed out, and told. ${ASKS_FACTOR}`,
    body: SecondFactorProof.nullish(),
    ...oneUser,
  },
  'DELETE /admin/users/:username': {
    summary: 'Delete an account and everything in it',
    description: `Its hours leave its teams' reports. ${ASKS_FACTOR}`,
    params: UserParams,
    body: SecondFactorProof.nullish(),
    response: { 200: Success },
  },
  'GET /admin/invitations': {
    summary: "List everyone's open invitations, newest first",
    querystring: Paging,
    response: { 200: pageOf(OpenInvitation) },
  },
  'POST /admin/invitations': {
    summary: 'Invite many people',
    description:
      'Makes a single-use link for each address, in place of any earlier one, and mails it if the server has mail.',
    body: InviteRequest,
    response: { 201: successWith(z.array(Invited)) },
  },
  'DELETE /admin/invitations/:id': {
    summary: "Revoke anyone's invitation",
    params: IdParams,
    response: { 200: Success },
  },
  'GET /admin/audit': {
    summary: 'Read the audit log, newest first',
    querystring: AuditQuery,
    response: { 200: AuditPage },
  },
  'GET /admin/server': {
    summary: "Read the server's state",
    response: { 200: successWith(ServerState) },
  },
} satisfies EndpointTable
