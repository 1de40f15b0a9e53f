import { MINUTE_MS, SECOND_MS } from '../../../src/shared/time'
import type { Feature } from '../../feature'
import { forwardDue } from './forward'
import { RELAY_FAILING } from './notices'
import { dequeueErased, enqueueNew, trimQueues } from './queue'
import { removeRelay } from './relays'
import { relayRoutes } from './routes'
import { IDENTITY_COLUMNS } from './tables'

/** It has no export section, because a file must neither hold the key nor start a relay where it is imported. */
export const relay: Feature = {
  routes: { signedIn: [relayRoutes] },
  jobs: [
    { name: 'relay heartbeats', everyMs: 2 * SECOND_MS, canOverlap: true, run: forwardDue },
    { name: 'trim relay queues', everyMs: MINUTE_MS, run: trimQueues },
  ],
  notices: [RELAY_FAILING],
  largeTables: { relay_queue: [...IDENTITY_COLUMNS] },
  onUploaded: enqueueNew,
  afterHistoryChanged: dequeueErased,

  /** An intruder's relay would otherwise outlast the keys. */
  async afterKeysRevoked(services, userId, by) {
    await removeRelay(services, userId, by)
  },

  clearedOnClose: ['relays'],
}
