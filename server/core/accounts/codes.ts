import { randomUUID } from 'node:crypto'
import { normalizeIP } from '@fastify/rate-limit'
import { CODE_LENGTH, RESEND_WAIT_SECONDS } from '../../../src/shared/limits'
import { DAY_MS, SECOND_MS } from '../../../src/shared/time'
import { decrementCounter, incrementCounter } from '../../platform/cluster/counters'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError } from '../../platform/http/errors'
import { sign } from '../../platform/secrets'
import type { Services } from '../../services'
import {
  CODE_LIFETIME_MS,
  type CodeAddress,
  type CodeCaller,
  hashCode,
  keyOf,
  lockCode,
  proofOf,
} from './code-rows'

/** Keeps an inbox from being flooded. */
const MAX_MAILS_A_DAY = 10
/** A lower limit per IP address, so that one stranger cannot use up an email's mails. */
const MAX_MAILS_A_CALLER = 5

export interface CodeRequest extends CodeCaller {
  /** Builds the data that `checkCode` will return, from the earlier data and whether its code is sent again. */
  details?: (earlier: string | null, isSameCode: boolean) => string
}

export interface IssuedCode {
  code: string
  proof: string
  /** Refunds the limits if the mail could not be sent, so that the user can ask again at once. */
  withdraw: () => Promise<void>
}

/** Issues a code and a link. A code that is still valid is issued again, so asking never voids the one in hand. */
export function issueCode(services: Services, request: CodeRequest): Promise<IssuedCode> {
  const nowMs = services.clock.now()
  // A refusal rolls the transaction back, and the caller's count with it.
  return write(services.db, async tx => {
    const last = await lockCode(tx, request)
    const live = last && nowMs - last.sent_ms < CODE_LIFETIME_MS ? last : undefined
    const seeds = { code_seed: live?.code_seed ?? randomUUID(), link_seed: last?.link_seed ?? randomUUID() }
    const today =
      last && nowMs - last.first_sent_ms < DAY_MS ? last : { first_sent_ms: nowMs, sends: 0, tries: 0 }

    const callerCounter = `codes ${seeds.link_seed} ${normalizeIP(request.ip)}`
    if (services.config.rateLimits) {
      const { count, endsMs } = await incrementCounter({ ...services, db: tx }, callerCounter, DAY_MS)
      if (count > MAX_MAILS_A_CALLER) throw tooManyCodes(endsMs - nowMs)
    }
    if (!request.isKnownAddress && today.sends >= MAX_MAILS_A_DAY)
      throw tooManyCodes(today.first_sent_ms + DAY_MS - nowMs)
    const waitMs = last ? last.sent_ms + RESEND_WAIT_SECONDS * SECOND_MS - nowMs : 0
    if (waitMs > 0) throw tooSoon(waitMs)

    const code = codeOf(services, seeds.code_seed)
    const values = {
      ...seeds,
      code_hash: hashCode(services, request, code),
      details: request.details?.(last?.details ?? null, seeds.code_seed === last?.code_seed) ?? null,
      sent_ms: nowMs,
      tries: today.tries,
      first_sent_ms: today.first_sent_ms,
      sends: today.sends + 1,
    }
    await tx
      .insertInto('mailed_codes')
      .values({ ...keyOf(request), ...values })
      .onConflict(conflict => {
        const target = conflict.columns(['email_key', 'purpose'])
        // With no row to lock, a concurrent request may have just inserted one, and that request wins.
        return last ? target.doUpdateSet(values) : target.doNothing()
      })
      .returning('sends')
      .executeTakeFirstOrThrow(() => tooSoon(RESEND_WAIT_SECONDS * SECOND_MS))

    async function withdraw(): Promise<void> {
      await decrementCounter(services, callerCounter)
      await services.db
        .updateTable('mailed_codes')
        .set(column => ({ sent_ms: last?.sent_ms ?? 0, sends: column('sends', '-', 1) }))
        .where(where => where.and({ ...keyOf(request), sent_ms: nowMs }))
        .execute()
    }
    return { code, proof: proofOf(services, seeds.link_seed, nowMs), withdraw }
  })
}

/** The details of the email's last code, even if it has expired. */
export async function findDetails(db: Db, address: CodeAddress): Promise<string | null> {
  const query = db.selectFrom('mailed_codes').select('details')
  return (await query.where(where => where.and(keyOf(address))).executeTakeFirst())?.details ?? null
}

function codeOf(services: Services, seed: string): string {
  const number = sign(services, `digits ${seed}`).readUIntBE(0, 6) % 10 ** CODE_LENGTH
  return String(number).padStart(CODE_LENGTH, '0')
}

function tooSoon(waitMs: number): ApiError {
  const retryAfterSeconds = Math.ceil(waitMs / SECOND_MS)
  const message = `Please wait ${retryAfterSeconds} s before requesting another code`
  return new ApiError(429, 'code_too_soon', message, { retryAfterSeconds })
}

function tooManyCodes(waitMs: number): ApiError {
  const message = 'This address has been sent too many codes today. Open the link that came with the last one'
  return new ApiError(429, 'code_limit', message, { retryAfterSeconds: Math.ceil(waitMs / SECOND_MS) })
}
