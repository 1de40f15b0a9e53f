import { DAY_MS, dayToDate, startOfMonth, startOfWeek } from '../../../src/shared/time'
import type { Subject } from '../../core/accounts/subject'
import type { History } from '../profiles/history'
import { FORMATS } from './cards'
import { drawImage, element, type Palette } from './svg'

/** As long as a profile's calendar. */
const DAYS = 365
const [CELL, STEP, TOP] = [20, 23, 46]
const SHADES = [0.3, 0.55, 0.8, 1]
const MONTH = new Intl.DateTimeFormat('en', { month: 'short', timeZone: 'UTC' })

/** The last year, with a column for each week. It has no background, so it takes that of its page. */
export function drawActivityChart(
  { user, today, timeline }: Subject,
  history: History,
  { palette, isSigned }: { palette: Palette; isSigned: boolean },
): string {
  const days = history.daysUpTo(today, DAYS)
  const origin = startOfWeek(today - DAYS + 1, timeline.weekStart)
  const xOf = (day: number): number => Math.floor((day - origin) / 7) * STEP
  const [width, height] = [xOf(today) + CELL, TOP + 6 * STEP + CELL]
  const mostMs = Math.max(...days.map(day => day.duration))

  const cells = days.map(({ day, duration }) => {
    const shade = SHADES[Math.ceil((SHADES.length * duration) / mostMs) - 1]
    const paint = { fill: shade ? palette.accent : palette.track, 'fill-opacity': shade ?? 1 }
    const place = { x: xOf(day), y: TOP + ((day - origin) % 7) * STEP, width: CELL, height: CELL, rx: 4 }
    const title = element('title', {}, `${dayToDate(day)}: ${FORMATS.duration(duration)}`)
    return element('rect', { ...place, ...paint }, title)
  })
  // A month that begins in the last column has no room for its name.
  const months = days
    .filter(({ day }) => day === startOfMonth(day) && xOf(day) < xOf(today))
    .map(({ day }) =>
      element('text', { x: xOf(day), y: TOP - 7, 'font-size': 13 }, MONTH.format(day * DAY_MS)),
    )

  const total = `${FORMATS.duration(history.durationUpTo(today, DAYS))} in the last ${DAYS} days`
  const heading = { y: 15, 'font-size': 15, 'font-weight': 600 }
  const mark = element('text', { ...heading, x: width, 'text-anchor': 'end', fill: palette.accent }, 'Stint')
  return drawImage({ width, height, title: `Activity of ${user.username}: ${total}`, ink: palette.muted }, [
    element('text', { ...heading, x: 0, fill: palette.ink }, total),
    ...(isSigned ? [mark] : []),
    ...months,
    ...cells,
  ])
}
