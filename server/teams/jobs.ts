import type { Job } from '../jobs'

export const TEAM_JOBS: Job[] = []
