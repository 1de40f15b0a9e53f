import { z } from 'zod'
import { text } from '../../../../src/shared/api/envelope'
import { IDLE_TIMEOUT_MINUTES, NAME_MAX } from '../../../../src/shared/limits'
import { type Calendar, ianaName } from '../../../../src/shared/timezone'
import { assertValidZone } from '../../../core/accounts/timezone'
import { invalidInput } from '../../../platform/http/errors'
import { ianaCalendar, type Viewed } from './viewed'

const BRANCHES_MAX = 4096
/** The most days that are listed one by one, or measured afresh in another zone. */
export const MAX_DAYS = 366

/** Clients send `branches=` and the like for an option that they do not use. */
export function option<Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<z.ZodOptional<Schema>> {
  return z.preprocess(value => (value === '' ? undefined : value), schema.optional())
}

export const Name = option(text(NAME_MAX).trim().min(1))
export const Page = option(z.coerce.number().int().min(1).max(100_000))
export const Timezone = option(z.string().max(64))
export const Timeout = option(
  z.coerce.number().int().min(IDLE_TIMEOUT_MINUTES.min).max(IDLE_TIMEOUT_MINUTES.max),
)
export const Branches = option(text(BRANCHES_MAX)).describe('Counts only these, separated by commas.')

/** True unless it is `false` or `0`, as in Wakapi, where `?dark` alone is on. */
export const Flag = z
  .string()
  .max(10)
  .transform(value => !/^(false|0)$/i.test(value))
  .optional()

export const WritesOnly = option(
  z
    .string()
    .refine(
      value => /^(false|0)$/i.test(value),
      'must be false: Stint counts every heartbeat, not only saves',
    ),
).describe('Only `false`.')

/** The options that say how time is measured and cut into days. */
export const Rules = z.object({
  timezone: Timezone.describe(`Another than the account's needs a range of at most ${MAX_DAYS} days.`),
  timeout: Timeout.describe("Minutes. Refused unless it is the account's own."),
  writes_only: WritesOnly,
})
export type Rules = z.infer<typeof Rules>

/** Checks the options, and returns the calendar that they ask for unless it is the account's own. */
export function otherCalendar(viewed: Viewed, { timezone, timeout }: Rules): Calendar | undefined {
  // Visitors cannot pass these options, because accepting a correct guess would reveal the setting.
  assertOwnerOnly(viewed, { timezone, timeout })
  const { timezone: ownZone, idleTimeoutMinutes } = viewed.timeline.active
  if (timeout !== undefined && timeout !== idleTimeoutMinutes) {
    throw invalidInput(
      'timeout',
      `Timeout must be ${idleTimeoutMinutes}, with which this account's time is measured. Leave it out, change it in Settings, or read durations, which takes any`,
    )
  }
  const isOwn = timezone === undefined || canonical(timezone) === canonical(ownZone)
  return isOwn ? undefined : chosenCalendar(viewed, timezone)
}

export function assertOwnerOnly({ isOwner }: Viewed, options: Record<string, unknown>): void {
  const field = Object.keys(options).find(name => options[name] !== undefined)
  if (!isOwner && field) throw invalidInput(field, `${field} needs this user's own API key`)
}

/** The account's calendar in the requested zone, for routes that read heartbeats and so can use any zone. */
export function chosenCalendar({ timeline }: Viewed, timezone = timeline.active.timezone): Calendar {
  assertValidZone(timezone)
  return ianaCalendar({ ...timeline.active, timezone })
}

export function splitBranches(branches: string): string[] {
  return [...new Set(branches.split(',').map(name => name.trim().normalize('NFC')))]
}

/** One zone has several names, such as Asia/Kolkata and Asia/Calcutta. */
function canonical(timezone: string): string {
  assertValidZone(timezone)
  return new Intl.DateTimeFormat('en', { timeZone: ianaName(timezone) }).resolvedOptions().timeZone
}
