import { computed } from 'nanostores'
import { $reviewText } from '../../i18n/messages/review'
import type { SharedReview } from '../../shared/api/review'
import { HOUR_MS } from '../../shared/time'
import { $formats } from '../core/formats'
import { $labels } from '../core/labels'

export interface Highlight {
  label: string
  value: string
  detail: string
}

export interface Trend {
  isRising: boolean
  amount: string
}

const SHORT_DATE: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' }
/** From here on, the minutes of a total are noise. */
const WHOLE_HOURS_MS = 100 * HOUR_MS

/** The wording that the screen and the picture share. */
export const $reviewWords = computed([$reviewText, $formats, $labels], (text, formats, labels) => {
  const day = (date: string): string => formats.day(date, SHORT_DATE)
  const days = (start: string, end: string): string =>
    start === end ? day(end) : `${day(start)} – ${day(end)}`
  const record = (label: string, best: SharedReview['bestDay']): Highlight => ({
    label,
    value: best ? formats.duration(best.duration) : '–',
    detail: best ? day(best.date) : '',
  })

  return {
    text,
    formats,
    labels,

    total: (ms: number): string =>
      ms < WHOLE_HOURS_MS ? formats.duration(ms) : formats.hours(ms - (ms % HOUR_MS)),

    /** 0 is January. */
    month: (index: number, month: 'narrow' | 'short' | 'long'): string =>
      formats.day(`2000-${String(index + 1).padStart(2, '0')}-01`, { month }),

    /** Says which days are counted, unless they are the whole year. */
    extent({ range: { start, end }, isFinished }: SharedReview): string | undefined {
      if (!start.endsWith('-01-01')) return days(start, end)
      return isFinished ? undefined : text.soFar({ date: day(end) })
    },

    highlights({ longestStreak: streak, activeDays, ...review }: SharedReview): Highlight[] {
      return [
        {
          label: text.streak,
          value: streak ? text.days(streak.days) : '–',
          detail: streak ? days(streak.start, streak.end) : '',
        },
        record(text.session, review.longestSession),
        record(text.bestDay, review.bestDay),
        {
          label: text.usualDay,
          value: activeDays > 0 ? formats.duration(review.totalDuration / activeDays) : '–',
          detail: text.sessions(review.totalSessions),
        },
      ]
    },

    /** Undefined for a share that moved by less than a point. */
    trend(change: number | null): Trend | undefined {
      const points = Math.round(Math.abs(change ?? 0) * 100)
      return change && points > 0 ? { isRising: change > 0, amount: text.points(points) } : undefined
    },
  }
})

export type ReviewWords = ReturnType<typeof $reviewWords.get>
