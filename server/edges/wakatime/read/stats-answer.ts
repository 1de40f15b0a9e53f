import { z } from 'zod'
import { sumOf } from '../../../../src/shared/sum'
import { DAY_MS, dayToDate } from '../../../../src/shared/time'
import { dailyAverage, Entry, Lists, toEntries, toLength, toLists } from '../shapes'
import { AiFields } from './ai-fields'
import { boundsOfPeriod, type Period, todayOf } from './periods'
import { Bounds } from './ranges'
import type { Figures } from './reads'
import { Cut } from './shown'
import type { Viewed } from './viewed'

export interface Found extends Figures {
  period: Period
  shown_from?: string
}

export const Stats = Bounds.extend({
  ...Cut.shape,
  user_id: z.string(),
  username: z.string(),
  range: z.string(),
  human_readable_range: z.string(),
  status: z.literal('ok'),
  is_up_to_date: z.literal(true),
  is_already_updating: z.literal(false),
  is_stuck: z.literal(false),
  percent_calculated: z.literal(100),
  timeout: z.int().nullable().describe("Minutes. Needs the owner's key."),
  writes_only: z.literal(false),
  is_including_today: z.boolean(),
  is_coding_activity_visible: z.literal(true),
  is_other_usage_visible: z.literal(true),
  is_language_usage_visible: z.literal(true),
  is_editor_usage_visible: z.boolean(),
  is_os_usage_visible: z.boolean(),
  is_category_usage_visible: z.boolean(),
  is_ai_model_usage_visible: z.boolean().describe("True with the owner's key."),
  total_seconds: z.number().describe('Time in no known language is part of it, as on the dashboard.'),
  total_seconds_including_other_language: z.number(),
  human_readable_total: z.string(),
  human_readable_total_including_other_language: z.string(),
  daily_average: z.number().describe('Seconds, over the days that have time.'),
  daily_average_including_other_language: z.number(),
  human_readable_daily_average: z.string(),
  human_readable_daily_average_including_other_language: z.string(),
  holidays: z.int().describe('The days that have no time.'),
  days_including_holidays: z.int(),
  days_minus_holidays: z.int().describe('The days that have time.'),
  best_day: z
    .object({ date: z.string(), total_seconds: z.number(), text: z.string() })
    .nullable()
    .describe("Needs the owner's key."),
  ...Lists.shape,
  branches: z.array(Entry).optional().describe("Only of one project, with the owner's key."),
  ...AiFields.shape,
})
export type Stats = z.infer<typeof Stats>

export function toStats(viewed: Viewed, name: string, { period, shown_from, days, times, ai }: Found): Stats {
  const { user, timeline, isOwner, extras } = viewed
  const { range, within } = period
  const totalMs = sumOf(days, ([, ms]) => ms)
  // The last 24 hours are one day, though they touch two dates.
  const dayCount = within ? Math.ceil((within.endMs - within.startMs) / DAY_MS) : range.end - range.start + 1
  const activeDays = Math.min(days.length, dayCount)
  const [total, average] = [toLength(totalMs), dailyAverage(totalMs, activeDays)]
  // Hidden from visitors, because the best day could be older than the profile's calendar.
  const [best] = isOwner ? days.toSorted(([dayA, a], [dayB, b]) => b - a || dayA - dayB) : []
  const { start, end, timezone } = boundsOfPeriod(viewed, period)
  return {
    user_id: user.username,
    username: user.username,
    range: name,
    human_readable_range: name.replaceAll('_', ' '),
    // `start` and `end` omit milliseconds, as WakaTime's do, because README tools parse them.
    start: start.replace(/\.\d+Z/, 'Z'),
    end: end.replace(/\.\d+Z/, 'Z'),
    timezone,
    shown_from,
    status: 'ok',
    is_up_to_date: true,
    is_already_updating: false,
    is_stuck: false,
    percent_calculated: 100,
    timeout: isOwner ? timeline.active.idleTimeoutMinutes : null,
    writes_only: false,
    is_including_today: range.end >= todayOf(viewed, period.calendar),
    is_coding_activity_visible: true,
    is_other_usage_visible: true,
    is_language_usage_visible: true,
    is_editor_usage_visible: isOwner || extras.includes('editors'),
    is_os_usage_visible: isOwner || extras.includes('operatingSystems'),
    is_category_usage_visible: isOwner,
    is_ai_model_usage_visible: isOwner,
    total_seconds: total.total_seconds,
    total_seconds_including_other_language: total.total_seconds,
    human_readable_total: total.text,
    human_readable_total_including_other_language: total.text,
    daily_average: average.total_seconds,
    daily_average_including_other_language: average.total_seconds,
    human_readable_daily_average: average.text,
    human_readable_daily_average_including_other_language: average.text,
    holidays: dayCount - activeDays,
    days_including_holidays: dayCount,
    days_minus_holidays: activeDays,
    best_day: best ? { date: dayToDate(best[0]), ...toLength(best[1]) } : null,
    ...toLists(times, totalMs),
    branches: times.branches && toEntries(times.branches, totalMs),
    ...ai,
  }
}
