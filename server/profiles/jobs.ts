import { HOUR_MS, SECOND_MS } from '../../src/shared/time'
import type { Job } from '../jobs'
import { announceAchievements } from './announce-achievements'
import { forgetOldRejections } from './rejections'

export const PROFILE_JOBS: Job[] = [
  { name: 'announce achievements', everyMs: 5 * SECOND_MS, run: announceAchievements },
  { name: 'forget old rejections', everyMs: HOUR_MS, run: forgetOldRejections },
]
