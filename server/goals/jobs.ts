import type { Job } from '../jobs'

export const GOAL_JOBS: Job[] = []
