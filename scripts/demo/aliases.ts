import type { Stint } from '../../server/app'
import { findUser } from '../../server/core/accounts/users'
import { importAlias } from '../../server/features/aliases/aliases'
import type { AliasForm } from '../../src/shared/api/aliases'
import { DESKTOP, MAIN_ACCOUNT } from './accounts'

const ALIASES: AliasForm[] = [
  { kind: 'language', from: 'TSX', into: 'TypeScript' },
  { kind: 'machine', from: DESKTOP.name, into: 'home-desktop' },
]

export async function seedAliases({ services }: Stint): Promise<void> {
  const user = await findUser(services.db, MAIN_ACCOUNT.username)
  if (!user) throw new Error(`The demo has no account called ${MAIN_ACCOUNT.username}`)
  for (const alias of ALIASES) await importAlias(services, user.id, alias)
}
