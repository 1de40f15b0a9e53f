import type { Job } from '../jobs'

export const NOTIFICATION_JOBS: Job[] = []
