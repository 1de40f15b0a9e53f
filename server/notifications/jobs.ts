import { MINUTE_MS, SECOND_MS } from '../../src/shared/time'
import type { Job } from '../jobs'
import { sendMail } from './mail'
import { deliverDue } from './outbox'
import { sendPush } from './push/send'
import { raiseDueReports, scheduleNewUsers } from './reports/schedule'

export const NOTIFICATION_JOBS: Job[] = [
  { name: 'schedule reports', everyMs: 10 * MINUTE_MS, run: scheduleNewUsers },
  { name: 'raise due reports', everyMs: 10 * SECOND_MS, run: raiseDueReports },
  // A job for each channel, so that a slow push service holds up no mail.
  { name: 'send mail', everyMs: 2 * SECOND_MS, run: services => deliverDue(services, 'mail', sendMail) },
  { name: 'send pushes', everyMs: 2 * SECOND_MS, run: services => deliverDue(services, 'push', sendPush) },
]
