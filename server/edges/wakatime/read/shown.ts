import { z } from 'zod'
import type { Day } from '../../../../src/shared/time'
import type { Calendar } from '../../../../src/shared/timezone'
import { assertAllowed } from '../../../core/allowance/allowance'
import { localDay, startOfDay } from '../../../time/rule/zone'
import type { Viewed } from './viewed'

/** WakaTime's status for a day outside the plan. Importers recognise it and skip the day. */
const OUTSIDE_PLAN_STATUS = 402

export const Cut = z.object({
  shown_from: z
    .string()
    .optional()
    .describe(
      "Present when the key owner's plan hides days that were asked for: the first day that is counted.",
    ),
})

/** Throws unless the plan shows all of a day, which may be in another zone than the account's. */
export function assertDayShown(viewed: Viewed, day: Day, calendar: Calendar): void {
  assertShown(viewed, localDay(viewed.timeline.active, startOfDay(calendar, day)))
}

export function assertShown({ allowance, today }: Viewed, day: Day): void {
  assertAllowed(allowance, { historyDays: today - day + 1 }, OUTSIDE_PLAN_STATUS)
}
