import { ServerInfo } from '../../../src/shared/api/server-info'
import type { Db } from '../../platform/db/schema'
import { readServerSetting } from '../../platform/db/server-settings'
import { ApiError } from '../../platform/http/errors'
import { fold } from '../../time/rule/names'
import type { UserRow } from './users'

/** Every visitor of a demo server shares one account, so none may lock the others out of it. */
export async function assertNotDemo(
  db: Db,
  user: UserRow,
  change: 'renamed' | 'deleted' | 'given a new password' | 'given a relay',
): Promise<void> {
  if (await isDemo(db, user)) {
    throw new ApiError(403, 'demo_account', `The demo account is shared, so it cannot be ${change}`)
  }
}

export async function readDemoAccount(db: Db): Promise<ServerInfo['demo']> {
  const setting = await readServerSetting(db, 'demo_account')
  return setting ? ServerInfo.shape.demo.parse(JSON.parse(setting)) : null
}

export async function isDemo(db: Db, user: UserRow): Promise<boolean> {
  const demo = await readDemoAccount(db)
  return demo !== null && fold(demo.identifier) === user.username_key
}
