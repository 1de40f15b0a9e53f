import type { FastifyRequest } from 'fastify'
import { INVITATION_DAYS, OPEN_INVITATIONS_MAX } from '../../../src/shared/admin-limits'
import type { Invited, InviteRequest } from '../../../src/shared/api/admin'
import type { Answer } from '../../../src/shared/api/endpoints'
import type { Locale } from '../../../src/shared/choices'
import {
  createInvitation,
  invitationUrl,
  selectOpenInvitations,
  toInvitation,
} from '../../core/accounts/invitations'
import { findUser, readUser } from '../../core/accounts/users'
import { actorOf, recordAudit } from '../../core/audit/record'
import { inByteOrder } from '../../platform/db/byte-order'
import { countRows } from '../../platform/db/count-rows'
import { snapshot, write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { lockServer } from '../../platform/db/server-settings'
import { ok } from '../../platform/http/api'
import { limitReached } from '../../platform/http/errors'
import type { Letter } from '../../platform/mail/letter'
import { mailOrigin } from '../../platform/mail/origin'
import type { Services } from '../../services'
import { fold } from '../../time/rule/names'
import { ADMIN_MESSAGES } from './messages'
import type { Viewer } from './viewer'

const SENDERS = 5

export function listOpenInvitations(
  services: Services,
  { page, limit }: { page: number; limit: number },
  { userId, isDemo }: Viewer,
): Promise<Answer<'GET /admin/invitations'>> {
  return snapshot(services.db, async tx => {
    const open = selectOpenInvitations(tx, services).$if(isDemo, query => query.where('user_id', '=', userId))
    const rows = await open
      .select(['invitations.id', 'invitations.created_ms', 'expires_ms', 'invitations.email', 'username'])
      .orderBy('invitations.created_ms', 'desc')
      .orderBy(inByteOrder(tx, 'invitations.email'))
      .orderBy('invitations.id')
      .limit(limit)
      .offset((page - 1) * limit)
      .execute()
    const data = rows.map(row => ({ ...toInvitation(row), email: row.email, invitedBy: row.username }))
    return { ...ok(data), page, limit, total: await countRows(open) }
  })
}

/** Makes all the links or none, and then mails them. */
export async function inviteMany(
  services: Services,
  request: FastifyRequest,
  { emails, language }: InviteRequest,
): Promise<Invited[]> {
  const inviter = await readUser(services.db, request.userId)
  const invited = await write(services.db, async tx => {
    await lockServer(tx)
    const results: Invited[] = []
    for (const email of new Set(emails.map(fold))) results.push(await inviteOne(tx, services, request, email))
    if ((await countRows(selectOpenInvitations(tx, services))) > OPEN_INVITATIONS_MAX)
      throw limitReached(`A server can have ${OPEN_INVITATIONS_MAX} open invitations. Revoke some first`)
    return results
  })
  await mailInvitations(services, invited, inviter.username, language ?? inviter.language)
  return invited
}

async function inviteOne(
  tx: Db,
  services: Services,
  request: FastifyRequest,
  email: string,
): Promise<Invited> {
  if (await findUser(tx, email)) return { email, status: 'has_account' }
  const replaced = await tx
    .deleteFrom('invitations')
    .where('email', '=', email)
    .returning(['id', 'user_id'])
    .execute()
  for (const { id, user_id: userId } of replaced)
    await recordAudit(tx, services.clock, {
      action: 'invitation_revoked',
      by: actorOf(request),
      userId,
      details: { id },
    })
  return { email, status: 'created', ...(await createInvitation(tx, services, request, email)) }
}

/** Sets each one's status. */
async function mailInvitations(
  { mailer, config, log }: Services,
  invited: Invited[],
  inviter: string,
  language: Locale,
): Promise<void> {
  if (!mailer) return
  const waiting = invited.filter((each): each is Invited & { token: string } => each.token !== undefined)
  for (const each of waiting) each.status = 'mail_failed'

  const sendWaiting = async (): Promise<void> => {
    for (let each = waiting.shift(); each; each = waiting.shift()) {
      try {
        await mailer.send(
          each.email,
          toLetter(inviter, language, invitationUrl(mailOrigin(config), each.token)),
        )
        each.status = 'mailed'
      } catch (err) {
        log.warn({ err }, 'Could not mail an invitation')
        // A refused address concerns one mail. After any other failure, each further one would wait for a timeout.
        if ((err as { code?: string }).code !== 'EENVELOPE') return
      }
    }
  }
  await Promise.all(Array.from({ length: SENDERS }, sendWaiting))
}

function toLetter(inviter: string, language: Locale, url: string): Letter {
  const t = ADMIN_MESSAGES.in(language)
  return {
    language,
    subject: t('invitationSubject'),
    paragraphs: [t('invitation', { inviter }), t('invitationLifetime', { days: INVITATION_DAYS })],
    action: { label: t('invitationLink'), url },
    footnote: t('invitationFootnote'),
  }
}
