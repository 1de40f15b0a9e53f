import type { Job } from '../jobs'

export const PROFILE_JOBS: Job[] = []
