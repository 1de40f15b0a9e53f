import { type Api, ok } from '../../platform/http/api'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { passkeyRefused } from './factors/check'
import { assertionOptions, findPasskey } from './factors/passkeys'
import { recordingFailure } from './failures'
import { checkPasswordAttempt } from './password-attempts'
import { assertPasswordsOn } from './passwords'
import { signIn, wrongCredentials } from './start-sign-in'
import { findUser, readUser, toOwnUser } from './users'

export function signInRoutes(api: Api, services: Services): void {
  const { db, config } = services

  route(api, 'POST /user/signin', { config: perMinute(20) }, async request => {
    const { body, ip: address } = request
    assertPasswordsOn(config)
    const named = await findUser(db, body.identifier)
    const user = await recordingFailure(
      services,
      { request, userId: named?.id, method: 'password' },
      async () => {
        if (!(await checkPasswordAttempt(services, named, { ...body, address })) || !named)
          throw wrongCredentials()
        return named
      },
    )
    return signIn(services, user, { method: 'password', request, proof: body })
  })

  route(api, 'POST /user/passkeys/challenge', { config: perMinute(60) }, async request =>
    ok({ ...(await assertionOptions(services, request)) }),
  )

  route(api, 'POST /user/signin/passkey', { config: perMinute(20) }, async request => {
    assertPasswordsOn(config)
    const user = await recordingFailure(
      services,
      { request, userId: undefined, method: 'passkey' },
      async () => {
        const passkey = await findPasskey(db, request.body.passkey)
        if (!passkey) throw passkeyRefused(401)
        return readUser(db, passkey.user_id)
      },
    )
    return signIn(services, user, { method: 'passkey', request, proof: request.body })
  })
}

export function profileRoute(api: Api, { db }: Services): void {
  route(api, 'GET /user/profile', { config: { allowsMissingFactor: true } }, async request =>
    ok({ user: toOwnUser(await readUser(db, request.userId)) }),
  )
}
