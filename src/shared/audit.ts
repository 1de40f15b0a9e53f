/** What the audit log records, by the category that it is filtered by. Stored entries keep these names. */
export const AUDIT_CATEGORIES = {
  signIns: ['sign_in', 'sign_in_failed', 'sign_in_ended'],
  credentials: [
    'password_changed',
    'password_reset',
    'reset_link_created',
    'email_change_requested',
    'email_changed',
    'second_factor_enabled',
    'second_factor_disabled',
    'second_factor_cleared',
    'recovery_codes_renewed',
    'passkey_added',
    'passkey_removed',
    'identity_linked',
    'identity_unlinked',
    'api_key_created',
    'api_key_revoked',
    'card_link_created',
    'card_link_revoked',
  ],
  accounts: [
    'account_created',
    'account_renamed',
    'role_changed',
    'plan_changed',
    'account_suspended',
    'account_resumed',
    'account_deleted',
    'team_handed_over',
    'team_received',
  ],
  invitations: ['invitation_created', 'invitation_revoked'],
  data: [
    'data_exported',
    'data_imported',
    'project_erased',
    'time_erased',
    'relay_set',
    'relay_removed',
    'review_link_created',
    'review_link_revoked',
  ],
  server: ['retention_run', 'backup_created', 'audit_downloaded'],
} as const

export type AuditCategory = keyof typeof AUDIT_CATEGORIES
export type AuditAction = (typeof AUDIT_CATEGORIES)[AuditCategory][number]

export const AUDIT_CATEGORY_NAMES = Object.keys(AUDIT_CATEGORIES) as AuditCategory[]
export const AUDIT_ACTIONS: AuditAction[] = Object.values(AUDIT_CATEGORIES).flat()

/** How an action came: through the API, from the `stint` command, or from the server itself. */
export const AUDIT_SOURCES = ['api', 'command', 'server'] as const
export type AuditSource = (typeof AUDIT_SOURCES)[number]

/** What was shown to sign in. `email` is a mailed code or link. */
export const AUDIT_METHODS = [
  'password',
  'email',
  'reset_link',
  'totp',
  'recovery_code',
  'passkey',
  'sso',
] as const

/** Why a sign-in failed. */
export const AUDIT_REASONS = [
  'unknown_account',
  'wrong_password',
  'wrong_code',
  'too_many_attempts',
  'suspended',
  'refused',
] as const
