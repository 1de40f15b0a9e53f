import { version } from '../../../package.json'
import { readDemoAccount } from '../../core/accounts/demo-account'
import { needsInvitation } from '../../core/accounts/invitations'
import { allowsPasswords } from '../../core/accounts/passwords'
import { markAsOutage } from '../../platform/db/outage'
import { type Api, ok, OK } from '../../platform/http/api'
import { unavailable } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'

export function healthRoute(api: Api): void {
  route(api, 'GET /health', async () => {
    if (!(await api.health.check())) throw unavailable(markAsOutage(new Error('The health check failed')))
    return OK
  })
}

export function serverInfoRoute(api: Api, { config, db, mailer }: Services): void {
  route(api, 'GET /server', async () =>
    ok({
      version,
      publicUrl: config.publicUrl,
      signup: config.signup,
      isPrivate: config.isPrivate,
      hasPlans: config.hasPlans,
      hasPasswords: allowsPasswords(config),
      singleSignOn: config.oidc && { name: config.oidc.name },
      requiresSecondFactor: config.requiresSecondFactor,
      retentionDays: config.retentionDays,
      needsInvitation: await needsInvitation(db, config),
      hasMail: mailer !== null,
      githubRepo: config.githubRepo,
      demo: await readDemoAccount(db),
    }),
  )
}
