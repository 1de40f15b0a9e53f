import { LRUCache } from 'lru-cache'
import { APP_ROUTES } from '../../../src/shared/routes'
import type { NoticeKind } from '../../core/notify/notice'
import { notify } from '../../core/notify/notify'
import type { Services } from '../../services'
import type { Upload } from './after-upload'
import { HEARTBEAT_MESSAGES } from './messages'

export const NEW_MACHINE: NoticeKind<{ machine: string | null }> = {
  name: 'machine',
  link: () => APP_ROUTES.ownProfile,
  words({ machine }, locale) {
    const t = HEARTBEAT_MESSAGES.in(locale)
    return [t('newMachineTitle'), t('newMachine', { machine: machine ?? t('unnamedMachine') })]
  },
}

/** Saves a query on each upload from a known machine. An evicted entry is harmless, as `notify` drops repeats. */
const knownByServer = new WeakMap<Services, LRUCache<string, true>>()

/** Each heartbeat can name a machine of its own, and one upload must not flood the bell. */
const MACHINES_PER_UPLOAD = 5

export async function announceNewMachine(services: Services, { userId, heartbeats }: Upload): Promise<void> {
  let known = knownByServer.get(services)
  if (!known) knownByServer.set(services, (known = new LRUCache({ max: 50_000 })))

  const machines = new Set(heartbeats.map(({ sent }) => sent?.machine ?? null))
  for (const machine of [...machines].slice(0, MACHINES_PER_UPLOAD)) {
    const onceKey = `machine:${machine ?? ''}`
    if (known.get(`${userId} ${onceKey}`)) continue
    await notify(services, userId, onceKey, NEW_MACHINE, { machine })
    known.set(`${userId} ${onceKey}`, true)
  }
}
