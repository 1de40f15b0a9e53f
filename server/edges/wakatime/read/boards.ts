import { z } from 'zod'
import { type Day, dayToDate, SECOND_MS } from '../../../../src/shared/time'
import { dailyAverage, toLength } from '../shapes'
import { dayText } from './days'
import { Name, Page } from './options'
import { PublicUser } from './user'

const WEEK_DAYS = 7

export const BoardQuery = z.object({
  language: Name.describe('Counts only time in this language.'),
  page: Page,
})

const Leader = z.object({
  rank: z.int(),
  user: PublicUser,
  running_total: z.object({
    total_seconds: z.number(),
    human_readable_total: z.string(),
    daily_average: z.number().describe(`Seconds, over all ${WEEK_DAYS} days.`),
    human_readable_daily_average: z.string(),
    languages: z.array(z.object({ name: z.string(), total_seconds: z.number() })),
  }),
})
export type Leader = z.infer<typeof Leader>

/** The answer of the public leaderboard and of a team's. */
export const Board = z.object({
  data: z.array(Leader),
  current_user: Leader.partial({ running_total: true })
    .extend({
      rank: z.int().nullable().describe('Null while you are not on the board.'),
      page: z.int().nullable().describe('The page on which your rank begins.'),
    })
    .nullable()
    .describe('Null without an API key.'),
  language: z.string().nullable(),
  page: z.int(),
  total_pages: z.int(),
  range: z.object({
    name: z.string(),
    text: z.string(),
    start_date: z.string(),
    start_text: z.string(),
    end_date: z.string(),
    end_text: z.string(),
  }),
  timeout: z
    .int()
    .nullable()
    .describe("Minutes. Null for a team, whose members' time is measured with their own."),
  writes_only: z.literal(false),
})
export type Board = z.infer<typeof Board>

export function toRunningTotal(
  ms: number,
  languages: { name: string; duration: number }[],
): Leader['running_total'] {
  const [total, average] = [toLength(ms), dailyAverage(ms, WEEK_DAYS)]
  return {
    total_seconds: total.total_seconds,
    human_readable_total: total.text,
    daily_average: average.total_seconds,
    human_readable_daily_average: average.text,
    languages: languages.map(({ name, duration }) => ({ name, total_seconds: duration / SECOND_MS })),
  }
}

export function weekUpTo(today: Day): Board['range'] {
  const start = today - WEEK_DAYS + 1
  return {
    name: 'last_7_days',
    text: 'Last 7 Days',
    start_date: dayToDate(start),
    start_text: dayText(start, today),
    end_date: dayToDate(today),
    end_text: dayText(today, today),
  }
}
