import { CODE_LIFETIME_MINUTES, LINK_LIFETIME_HOURS } from '../../../src/shared/limits'
import { HOUR_MS, MINUTE_MS } from '../../../src/shared/time'
import { locked } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { sign } from '../../platform/secrets'
import type { Services } from '../../services'
import { fold } from '../../time/rule/names'
import type { MailedCodesTable } from './tables'

export const CODE_LIFETIME_MS = CODE_LIFETIME_MINUTES * MINUTE_MS
/** As long as the daily limits last, so that an address which has reached one always holds a working link. */
export const LINK_LIFETIME_MS = LINK_LIFETIME_HOURS * HOUR_MS

export interface CodeAddress {
  purpose: MailedCodesTable['purpose']
  email: string
}

export interface CodeCaller extends CodeAddress {
  ip: string
  /** True if the account has signed in from this IP address, which exempts it from the email's daily limits. */
  isKnownAddress?: boolean
}

export function keyOf({ email, purpose }: CodeAddress): Pick<MailedCodesTable, 'email_key' | 'purpose'> {
  return { email_key: fold(email), purpose }
}

export function lockCode(tx: Db, address: CodeAddress): Promise<MailedCodesTable | undefined> {
  const query = tx
    .selectFrom('mailed_codes')
    .selectAll()
    .where(where => where.and(keyOf(address)))
  return locked(tx, query).executeTakeFirst()
}

/** Ends all codes and links that an email was sent. */
export async function endCodes(tx: Db, email: string): Promise<void> {
  await tx.deleteFrom('mailed_codes').where('email_key', '=', fold(email)).execute()
}

export async function deleteOldCodes({ db, clock }: Services): Promise<void> {
  await db
    .deleteFrom('mailed_codes')
    .where('sent_ms', '<', clock.now() - LINK_LIFETIME_MS)
    .execute()
}

/** Codes and links are derived with the server's secret, so the database alone reveals neither. */
export function hashCode(services: Services, { purpose, email }: CodeAddress, code: string): string {
  return sign(services, `code ${purpose} ${fold(email)} ${code}`).toString('base64url')
}

/** The secret in a mail's link. It starts with the time of that mail, so that each link expires by itself. */
export function proofOf(services: Services, linkSeed: string, sentMs: number): string {
  return `${sentMs.toString(36)}.${sign(services, `link ${linkSeed} ${sentMs}`).toString('hex')}`
}
