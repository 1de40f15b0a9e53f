import { LRUCache } from 'lru-cache'
import { APP_ROUTES } from '../../../src/shared/routes'
import type { NoticeKind } from '../../core/notify/notice'
import { notify } from '../../core/notify/notify'
import type { Services } from '../../services'
import { UNKNOWN } from '../../time/rule/names'
import { readNaming } from '../../time/timeline/aliases'
import type { Upload } from './after-upload'
import { HEARTBEAT_MESSAGES } from './messages'

/** `machine` is the name as it was sent, by which an erasure finds the notification. `shownAs` is its alias. */
export const NEW_MACHINE: NoticeKind<{ machine: string | null; shownAs?: string }> = {
  name: 'machine',
  link: () => APP_ROUTES.ownProfile,
  words({ machine, shownAs }, locale) {
    const t = HEARTBEAT_MESSAGES.in(locale)
    return [t('newMachineTitle'), t('newMachine', { machine: shownAs ?? machine ?? t('unnamedMachine') })]
  },
}

/** Saves a query on each upload from a known machine. An evicted entry is harmless, as nothing is announced twice. */
const knownByServer = new WeakMap<Services, LRUCache<string, true>>()

/** Each heartbeat can name a machine of its own, and one upload must not flood the bell. */
const MACHINES_PER_UPLOAD = 5

export async function announceNewMachine(services: Services, { userId, heartbeats }: Upload): Promise<void> {
  let known = knownByServer.get(services)
  if (!known) knownByServer.set(services, (known = new LRUCache({ max: 50_000 })))

  const machines = new Set(heartbeats.map(({ sent }) => sent?.machine ?? null))
  for (const machine of [...machines].slice(0, MACHINES_PER_UPLOAD)) {
    const key = `${userId} ${onceKeyOf(machine)}`
    if (known.get(key)) continue
    await announceOnce(services, userId, machine)
    known.set(key, true)
  }
}

/** Names that aliases join are one machine, so only the first of them is announced. */
async function announceOnce(services: Services, userId: number, machine: string | null): Promise<void> {
  const naming = await readNaming(services.db, userId)
  const name = machine ?? UNKNOWN
  const announced = await services.db
    .selectFrom('notifications')
    .select('id')
    .where('user_id', '=', userId)
    .where('once_key', 'in', naming.storedAs('machine', [name]).map(onceKeyOf))
    .executeTakeFirst()
  if (announced) return
  const shownAs = naming.isAliased('machine', name) ? naming.nameOf('machine', name) : undefined
  await notify(services, userId, onceKeyOf(machine), NEW_MACHINE, { machine, shownAs })
}

function onceKeyOf(machine: string | null): string {
  return machine === null || machine === UNKNOWN ? 'machine:' : `machine:${machine}`
}
