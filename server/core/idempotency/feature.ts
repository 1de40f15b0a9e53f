import { MINUTE_MS } from '../../../src/shared/time'
import type { Feature } from '../../feature'
import { deleteExpiredRequests } from './requests'

export const idempotency: Feature = {
  jobs: [{ name: 'forget expired idempotency keys', everyMs: MINUTE_MS, run: deleteExpiredRequests }],

  // The server cannot read the answers to see which name the project. The keys stay, so a repeat does no work.
  async onProjectErased(tx, userId) {
    await tx.updateTable('keyed_requests').set({ answer: null }).where('user_id', '=', userId).execute()
  },

  clearedOnClose: ['keyed_requests'],
}
