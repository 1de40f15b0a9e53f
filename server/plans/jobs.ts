import type { Job } from '../jobs'

export const PLAN_JOBS: Job[] = []
