import type { Job } from '../jobs'

export const LEADERBOARD_JOBS: Job[] = []
