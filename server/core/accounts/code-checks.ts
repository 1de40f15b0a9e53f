import { timingSafeEqual } from 'node:crypto'
import { normalizeIP } from '@fastify/rate-limit'
import { DAY_MS } from '../../../src/shared/time'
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
  LINK_LIFETIME_MS,
  lockCode,
  proofOf,
} from './code-rows'
import type { MailedCodesTable } from './tables'

/** Wrong codes from one IP address, for each mail and in a day. */
const MAX_TRIES_A_MAIL = 5
const MAX_TRIES_A_CALLER = 10
/** Wrong codes from all unknown IP addresses together, which bounds the odds of guessing one. */
const MAX_TRIES_A_DAY = 50

/** A code or link that was found valid. It stays valid until it is spent. */
export type CheckedCode = MailedCodesTable

/** Counts a wrong try and throws, unless the code is right. */
export async function checkCode(services: Services, caller: CodeCaller, code: string): Promise<CheckedCode> {
  // A wrong code is thrown after the commit, because a rollback would undo its count.
  const checked = await write(services.db, async tx => {
    const inTx = { ...services, db: tx }
    const row = await lockCode(tx, caller)
    if (!row || services.clock.now() - row.sent_ms >= CODE_LIFETIME_MS) throw expired()
    const counters = await countTry(inTx, row, caller)
    if (row.code_hash === hashCode(services, caller, code)) {
      for (const counter of counters) await decrementCounter(inTx, counter)
      return row
    }
    if (!caller.isKnownAddress) {
      await tx
        .updateTable('mailed_codes')
        .set({ tries: row.tries + 1 })
        .where(where => where.and(keyOf(caller)))
        .execute()
    }
    return null
  })
  if (!checked) throw new ApiError(400, 'code_wrong', 'This code is not right', { field: 'otp' })
  return checked
}

/** Throws if the caller has no try left. Returns the counters that it raised. */
async function countTry(services: Services, row: MailedCodesTable, caller: CodeCaller): Promise<string[]> {
  if (!caller.isKnownAddress && row.tries >= MAX_TRIES_A_DAY) throw exhausted()
  const ofCaller = `tries ${row.link_seed ?? row.code_hash} ${normalizeIP(caller.ip)}`
  const limits = [{ name: `${ofCaller} ${row.sent_ms}`, max: MAX_TRIES_A_MAIL, windowMs: CODE_LIFETIME_MS }]
  if (services.config.rateLimits) limits.push({ name: ofCaller, max: MAX_TRIES_A_CALLER, windowMs: DAY_MS })
  for (const { name, max, windowMs } of limits)
    if ((await incrementCounter(services, name, windowMs)).count > max) throw exhausted()
  return limits.map(limit => limit.name)
}

/** A link's proof is too long to guess, so it has no limit on tries that a stranger could use up. */
export async function checkLink(
  services: Services,
  address: CodeAddress,
  proof: string,
): Promise<CheckedCode> {
  const row = await lockCode(services.db, address)
  const sentMs = parseInt(proof, 36)
  if (row?.link_seed && services.clock.now() - sentMs < LINK_LIFETIME_MS) {
    // Both are hashed, because the comparison needs equal lengths.
    const expected = sign(services, proofOf(services, row.link_seed, sentMs))
    if (timingSafeEqual(sign(services, proof), expected)) return row
  }
  const message = 'This link has expired or was already used. Request a new code'
  throw new ApiError(400, 'code_link_expired', message, { field: 'proof' })
}

/** Call this in the transaction that acts on the code, so that a code and its links work exactly once. */
export async function spendCode(tx: Db, { email_key, purpose, link_seed }: CheckedCode): Promise<void> {
  await tx
    .deleteFrom('mailed_codes')
    .where(where => where.and({ email_key, purpose, link_seed }))
    .returning('purpose')
    .executeTakeFirstOrThrow(() => expired())
}

function expired(): ApiError {
  return new ApiError(400, 'code_expired', 'This code has expired. Request a new one', { field: 'otp' })
}

function exhausted(): ApiError {
  const message = 'Too many wrong codes. Open the link that came with the code'
  return new ApiError(400, 'code_exhausted', message, { field: 'otp' })
}
