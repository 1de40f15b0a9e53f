import type { FastifyRequest } from 'fastify'
import type { SecondFactorProof } from '../../../src/shared/api/accounts'
import { assertSecondFactor } from '../../core/accounts/reauthentication'
import { setRole } from '../../core/accounts/roles'
import { findUser, type UserRow } from '../../core/accounts/users'
import { actorOf } from '../../core/audit/record'
import { closeAccount } from '../../features/erasure/account'
import { type Api, ok, OK, originOf } from '../../platform/http/api'
import { ApiError, notFound } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { assertNotPaying, setPlan } from './plans'
import { makeResetLink, removeSecondFactor } from './recovery'
import { resumeAccount, suspendAccount } from './suspension'
import { handOverTeam } from './teams'
import { readAdminUser } from './users'

type AccountRequest = FastifyRequest & { params: { username: string } }

/** What an administrator does to one account. Whatever could take it over or lose it asks for their second factor. */
export function accountRoutes(api: Api, services: Services): void {
  route(api, 'POST /admin/users/:username/suspend', async request => {
    const { id } = await findTarget(services, request)
    await suspendAccount(services, actorOf(request), id)
    return ok(await readAdminUser(services, id))
  })

  route(api, 'POST /admin/users/:username/resume', async request => {
    const { id } = await findTarget(services, request)
    await resumeAccount(services, actorOf(request), id)
    return ok(await readAdminUser(services, id))
  })

  route(api, 'PUT /admin/users/:username/teams/:id/owner', async request => {
    const { params, body } = request
    const { id } = await findTarget(services, request)
    await assertSecondFactor(services, request, body)
    await handOverTeam(services, actorOf(request), {
      ownerId: id,
      teamId: params.id,
      username: body.username,
    })
    return ok(await readAdminUser(services, id))
  })

  route(api, 'PUT /admin/users/:username/role', async request => {
    const { id } = await findTarget(services, request)
    await assertSecondFactor(services, request, request.body)
    await setRole(services, actorOf(request), id, request.body.role)
    return ok(await readAdminUser(services, id))
  })

  route(api, 'PUT /admin/users/:username/plan', async request => {
    const { id } = await findTarget(services, request)
    await assertNotPaying(services, id)
    await setPlan(services, actorOf(request), id, request.body.plan)
    return ok(await readAdminUser(services, id))
  })

  route(api, 'POST /admin/users/:username/reset-link', async request => {
    const user = await findToRecover(services, request, request.body)
    return ok(await makeResetLink(services, actorOf(request), user, originOf(request, services.config)))
  })

  route(api, 'DELETE /admin/users/:username/second-factor', async request => {
    const user = await findToRecover(services, request, request.body)
    await removeSecondFactor(services, actorOf(request), user.id)
    return ok(await readAdminUser(services, user.id))
  })

  route(api, 'DELETE /admin/users/:username', async request => {
    const user = await findTarget(services, request)
    await assertSecondFactor(services, request, request.body)
    const erasing = await closeAccount(services, user, actorOf(request))
    // The account is closed and cannot be named again, so a failure from here on is left to the resume job.
    await services.tasks
      .finish(erasing)
      .catch((err: unknown) =>
        request.log.error({ err }, 'Could not finish erasing an account. It will be tried again'),
      )
    return OK
  })
}

async function findTarget({ db }: Services, { params }: AccountRequest): Promise<UserRow> {
  const user = await findUser(db, params.username)
  if (!user) throw notFound('Account')
  return user
}

/** One's own credentials are changed in the settings, which ask for the password. Here a stolen token would do. */
async function findToRecover(
  services: Services,
  request: AccountRequest,
  proof: SecondFactorProof | null | undefined,
): Promise<UserRow> {
  const user = await findTarget(services, request)
  if (user.id === request.userId)
    throw new ApiError(409, 'conflict', 'This is your own account. Change its credentials in Settings')
  await assertSecondFactor(services, request, proof)
  return user
}
