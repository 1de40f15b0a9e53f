import { z } from 'zod'
import { IDLE_TIMEOUT_MINUTES } from '../../../../src/shared/limits'
import { dateToDay, type Day } from '../../../../src/shared/time'
import { isValidZone } from '../../../time/rule/zone'
import type { Rules } from '../../../time/timeline/timeline'
import { TotalMs } from '../files/totals'
import { ImportError } from '../records'
import { possibleBases, WAKAPI_PATH } from './address'
import { CallFailure } from './answers'
import type { Caller } from './caller'

/** A server that accepted the key. */
export interface Source {
  caller: Caller
  /** The URL of the key's user, and the prefix of every other path. */
  userUrl: string
  rules: Partial<Rules>
  /** Where Wakapi's own API is, if the server looks like one. */
  wakapiUrl?: string
  /** The first and last days with activity, if the server tells them. */
  firstDay?: Day
  lastDay?: Day
  createdDay?: Day
  totalMs?: number
}

/** Servers write 0001-01-01 or 1970-01-01 for a date that they do not know, and no tracker is as old as this. */
export const EARLIEST = dateToDay('2000-01-01')

/** An invalid field counts as absent, because servers differ and none of these fields is required. */
function ifValid<Value>(shape: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return shape.optional().catch(undefined)
}

const Zone = ifValid(z.string().max(64).refine(isValidZone))
const Timeout = ifValid(z.int().min(IDLE_TIMEOUT_MINUTES.min).max(IDLE_TIMEOUT_MINUTES.max))
export const LeadingDay = ifValid(
  z
    .string()
    .transform(text => text.slice(0, 10))
    .pipe(z.iso.date())
    .transform(dateToDay)
    .pipe(z.number().min(EARLIEST)),
)

const User = z.object({
  data: z.object({ timezone: Zone, timeout: Timeout, created_at: LeadingDay, last_heartbeat_at: LeadingDay }),
})
const AllTime = z.object({
  data: z.object({
    timeout: Timeout,
    total_seconds: ifValid(TotalMs),
    is_up_to_date: ifValid(z.boolean()),
    range: ifValid(
      z.object({ start_date: LeadingDay, start: LeadingDay, end_date: LeadingDay, timezone: Zone }),
    ),
  }),
})

/** Tries each place where the API may be, and asks the first that answers about the account. */
export async function findSource(caller: Caller, address: URL): Promise<Source> {
  let refusal: CallFailure | undefined

  async function ask<Answer>(url: string, shape: z.ZodType<Answer>): Promise<Answer | undefined> {
    try {
      return await caller.json(url, shape)
    } catch (error) {
      if (!(error instanceof CallFailure) || error.facts.isTemporary || !error.facts.status) throw error
      // A proxy may demand a sign-in for only some paths, so the next path is still tried.
      if (error.facts.status === 401 || error.facts.status === 403) refusal = error
      return undefined
    }
  }

  for (const base of possibleBases(address)) {
    const userUrl = `${base}/users/current`
    const user = (await ask(userUrl, User))?.data
    const allTime = (await ask(`${userUrl}/all_time_since_today`, AllTime))?.data
    if (!user && !allTime) continue
    const { range } = allTime ?? {}
    const timezone = user?.timezone ?? range?.timezone
    const idleTimeoutMinutes = user?.timeout ?? allTime?.timeout
    // Wakapi's range ends where its last duration begins, which can be a day before its last heartbeat.
    const ends = [range?.end_date, user?.last_heartbeat_at].filter(day => day !== undefined)
    // Stint answers under Wakapi's path too, but tells its timeout.
    const isWakapi = base.endsWith(WAKAPI_PATH) && !idleTimeoutMinutes
    return {
      caller,
      userUrl,
      rules: { ...(timezone && { timezone }), ...(idleTimeoutMinutes && { idleTimeoutMinutes }) },
      wakapiUrl: isWakapi ? base.slice(0, -WAKAPI_PATH.length) : undefined,
      firstDay: range?.start_date ?? range?.start,
      lastDay: ends.length > 0 ? Math.max(...ends) : undefined,
      createdDay: user?.created_at,
      totalMs: allTime?.is_up_to_date === false ? undefined : allTime?.total_seconds,
    }
  }
  throw new ImportError(
    refusal ? 'key_refused' : 'source_unknown',
    refusal
      ? `${address.host} refused the key. Copy your API key from that server again, and check that it may read`
      : `${address.host} does not answer as WakaTime, a Wakapi or a Stint would. Check the address`,
  )
}
