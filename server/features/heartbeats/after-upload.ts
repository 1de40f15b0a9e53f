import type { RejectedHeartbeat } from '../../../src/shared/api/heartbeats'
import type { Services } from '../../services'
import type { Heartbeat } from '../../time/rule/heartbeat'
import type { Sender } from '../../time/senders/sender'
import { announceNewMachine } from './new-machines'
import { type AdjustedItem, recordRejections } from './rejections'

/** One request of a plugin, once its heartbeats are stored. */
export interface Upload {
  userId: number
  sender: Sender
  /** All accepted heartbeats, including duplicates. */
  heartbeats: Heartbeat[]
  storedCount: number
  rejected: (RejectedHeartbeat & { item: unknown })[]
  adjusted: AdjustedItem[]
}

/** Listeners run on every upload, so each must be cheap when it has nothing to do. */
const LISTENERS = [announceNewMachine, recordRejections]

/** A listener's failure is only logged, because the heartbeats are stored and must still be acknowledged. */
export async function afterUpload(services: Services, upload: Upload): Promise<void> {
  for (const listener of LISTENERS) {
    await listener(services, upload).catch((err: unknown) =>
      services.log.error({ err }, `${listener.name} failed`),
    )
  }
}
