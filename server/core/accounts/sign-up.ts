import type { FastifyRequest } from 'fastify'
import {
  type CodeSent,
  type DirectSignUpRequest,
  type SignedIn,
  type SignUpRequest,
  Username,
  type VerifySignUpRequest,
} from '../../../src/shared/api/accounts'
import { write } from '../../platform/db/database'
import { type Api, OK } from '../../platform/http/api'
import { ApiError, invalidInput } from '../../platform/http/errors'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import { hashRandomSecret } from '../../platform/secrets'
import type { Services } from '../../services'
import { actorOf, recordAudit } from '../audit/record'
import { checkCode, type CheckedCode, checkLink, spendCode } from './code-checks'
import { codeSent, deliverCode } from './code-delivery'
import type { CodeAddress } from './code-rows'
import { findDetails, issueCode } from './codes'
import { checkInvitation, spendInvitation } from './invitations'
import { assertPasswordsOn, hashPassword, isRightPassword } from './passwords'
import { signIn } from './start-sign-in'
import { assertValidZone } from './timezone'
import { assertUnclaimed, createUser, isUsernameFree, type NewAccount } from './users'

/** A validated sign-up. It is stored until its code is entered, so it holds only hashes of secrets. */
interface PendingSignUp extends NewAccount {
  invitationHash: string | null
  /** True if this email was signed up with different passwords, so that verifying needs the password too. */
  isContested?: boolean
}

/** All that were requested while one code was valid, newest first. */
type PendingSignUps = [PendingSignUp, ...PendingSignUp[]]

export function signUpRoutes(api: Api, services: Services): void {
  route(api, 'POST /user/check-username', { config: perMinute(120) }, async request => {
    const { data: username } = Username.safeParse(request.body.username)
    return { ...OK, available: username !== undefined && (await isUsernameFree(services.db, username)) }
  })

  route(api, 'POST /user/signup', { config: perMinute(20) }, async (request, reply) =>
    reply.code(201).send(await signUpDirectly(services, request.body, request)),
  )

  route(api, 'POST /user/send-signup-otp', { config: perMinute(20) }, request =>
    sendSignUpCode(services, request.body, request.ip),
  )

  route(api, 'POST /user/verify-signup-otp', { config: perMinute(20) }, async (request, reply) =>
    reply.code(201).send(await verifySignUp(services, request.body, request)),
  )
}

async function signUpDirectly(
  services: Services,
  request: DirectSignUpRequest,
  caller: FastifyRequest,
): Promise<SignedIn> {
  assertPasswordsOn(services.config)
  if (request.proof) {
    // The link proves only the address. The name and password are the caller's, whoever asked for the mail.
    const link = await checkLink(services, { purpose: 'signup', email: request.email }, request.proof)
    const signUp = await checkSignUp(services, request, readPending(link.details)[0].invitationHash)
    return createAccount(services, signUp, caller, link)
  }
  if (services.mailer) {
    throw new ApiError(403, 'code_needed', 'This server verifies email addresses. Use /user/send-signup-otp')
  }
  return createAccount(services, await checkSignUp(services, request), caller)
}

async function sendSignUpCode(services: Services, request: SignUpRequest, ip: string): Promise<CodeSent> {
  assertPasswordsOn(services.config)
  const signUp = await checkSignUp(services, request)
  const address: CodeAddress = { purpose: 'signup', email: request.email }
  const seen = await findDetails(services.db, address)
  const isContested = seen !== null && !(await isResend(readPending(seen)[0], request.password))
  const issued = await issueCode(services, {
    ...address,
    ip,
    details(earlier, isSameCode) {
      const latest = { ...signUp, isContested: isContested || earlier !== seen }
      // Earlier sign-ups are kept, so that a stranger's request does not void the owner's.
      return JSON.stringify(isSameCode && latest.isContested ? [latest, ...readPending(earlier)] : [latest])
    },
  })
  try {
    await deliverCode(services, address, signUp, issued)
  } catch (cause) {
    await issued.withdraw()
    throw new ApiError(503, 'mail_failed', 'The mail server did not take the message. Please try again', {
      cause,
    })
  }
  return codeSent(services)
}

/** Version 0.1.0 stored one sign-up, without a list. */
function readPending(details: string | null): PendingSignUps {
  return [JSON.parse(details ?? '')].flat() as PendingSignUps
}

async function isResend(earlier: PendingSignUp, password: string): Promise<boolean> {
  return !earlier.isContested && (await isRightPassword(earlier.passwordHash, password))
}

async function verifySignUp(
  services: Services,
  { email, otp, password }: VerifySignUpRequest,
  caller: FastifyRequest,
): Promise<SignedIn> {
  assertPasswordsOn(services.config)
  const code = await checkCode(services, { purpose: 'signup', email, ip: caller.ip }, otp)
  return createAccount(services, await findOwn(readPending(code.details), password), caller, code)
}

/** The password check stops a stranger from setting the password by requesting a code for someone's email. */
async function findOwn(pending: PendingSignUps, password: string | undefined): Promise<PendingSignUp> {
  if (password === undefined) {
    if (!pending[0].isContested) return pending[0]
    throw invalidInput('password', 'Password is required, as this address was signed up with more than one')
  }
  for (const signUp of pending) if (await isRightPassword(signUp.passwordHash, password)) return signUp
  throw new ApiError(400, 'code_foreign', 'This code belongs to another sign-up. Request a new one')
}

async function checkSignUp(
  services: Services,
  request: SignUpRequest,
  earlierInvitationHash: string | null = null,
): Promise<PendingSignUp> {
  const { username, email, password, timezone = 'UTC', language = 'en', theme, invite } = request
  const invitationHash = invite ? hashRandomSecret(invite) : earlierInvitationHash
  assertValidZone(timezone)
  await checkInvitation(services.db, services, invitationHash)
  await assertUnclaimed(services.db, request)
  return {
    username,
    email,
    timezone,
    language,
    theme,
    invitationHash,
    passwordHash: await hashPassword(password),
  }
}

async function createAccount(
  services: Services,
  signUp: PendingSignUp,
  request: FastifyRequest,
  code?: CheckedCode,
): Promise<SignedIn> {
  const user = await write(services.db, async tx => {
    if (code) await spendCode(tx, code)
    const id = await spendInvitation(tx, services, signUp.invitationHash)
    const created = await createUser(tx, signUp, services.config.defaultPlan, services.clock.now())
    const by = actorOf({ ip: request.ip, userId: created.id })
    await recordAudit(tx, services.clock, { action: 'account_created', by, details: { id } })
    return created
  })
  return signIn(services, user, { method: 'password', request })
}
