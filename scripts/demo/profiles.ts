import type { Stint } from '../../server/app'
import { findUser } from '../../server/core/accounts/users'
import { createLink, listLinks } from '../../server/features/badges/links'
import { projectKey } from '../../server/time/rule/names'
import { MAIN_ACCOUNT, OTHER_ACCOUNTS } from './accounts'

/** The others stay private, so that the demo shows both kinds. */
const PUBLIC_PROJECTS = {
  storefront: 'A web shop with instant search and a one-page checkout.',
  'log-shipper': 'Buffers logs in a ring and ships them to object storage.',
  'ray-tracer': 'A weekend path tracer with a bounding volume hierarchy.',
}

/** Touches only projects with no description, so what a visitor changed survives the next start. */
export async function seedProfiles({ services }: Stint): Promise<void> {
  const { db } = services
  for (const { username } of [MAIN_ACCOUNT, ...OTHER_ACCOUNTS]) {
    const user = await findUser(db, username)
    if (!user) continue
    const needsLink = username === MAIN_ACCOUNT.username && !services.config.isPrivate
    if (needsLink && (await listLinks(db, user.id)).length === 0)
      await createLink(services, user.id, { name: 'GitHub README', shows: ['editors'] })
    for (const [name, description] of Object.entries(PUBLIC_PROJECTS)) {
      await db
        .updateTable('projects')
        .set({ description, is_public: 1 })
        .where(where => where.and({ user_id: user.id, key: projectKey(name), description: '' }))
        .execute()
    }
  }
}
