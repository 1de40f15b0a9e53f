import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { Today } from '../../shared/api/dashboard'
import type { WorkBlock } from '../../shared/api/timeline'
import { HOUR_MS, toInstant } from '../../shared/time'
import { instantPath } from '../../shared/timeline-path'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { NEUTRAL } from '../ui/colors'
import type { TodayProps } from './TodayRow'

/** The hours on the clock that the strip always shows. */
const DAYTIME = { from: 8, to: 20 }
const LABEL_EVERY_HOURS = 3
const CLOCK: Intl.DateTimeFormatOptions = { timeStyle: 'short' }

/** Today's work along the clock. Where projects alternate quickly, they share a block's height. */
export function DayStrip({ today, colorOf }: TodayProps): ReactNode {
  const formats = useStore($formats)
  const labels = useStore($labels)
  const common = useStore($commonText)
  const { fromMs, hours } = shownHours(today)
  const percentOf = (instant: string): number => (100 * (Date.parse(instant) - fromMs)) / (hours * HOUR_MS)
  const ticks = Array.from({ length: hours }, (_, hour) => toInstant(fromMs + hour * HOUR_MS))

  function describe({ start, end, projects }: WorkBlock): string {
    const parts = projects.map(
      ({ name, duration }) =>
        `${name === null ? common.more : labels.name(name)} ${formats.duration(duration)}`,
    )
    return [`${formats.instant(start, CLOCK)} – ${formats.instant(end, CLOCK)}`, ...parts].join(' · ')
  }

  return (
    <div className="mt-auto">
      <div className="relative h-14 rounded-lg bg-raised">
        <div aria-hidden className="flex h-full divide-x divide-surface">
          {ticks.map(tick => (
            <span key={tick} className="flex-1" />
          ))}
        </div>
        {/* The card's own link opens the same day, so the blocks are left out of the tab order. */}
        {today.blocks.map(block => (
          <a
            key={block.start}
            href={instantPath(block.start)}
            tabIndex={-1}
            title={describe(block)}
            aria-label={describe(block)}
            className="absolute inset-y-1.5 flex min-w-0.75 flex-col-reverse gap-px overflow-hidden rounded-sm hover:brightness-115"
            style={{
              left: `${percentOf(block.start).toFixed(2)}%`,
              width: `calc(${(percentOf(block.end) - percentOf(block.start)).toFixed(2)}% - 1px)`,
            }}
          >
            {block.projects.map(({ name, duration }) => (
              <span
                key={name}
                style={{ flexGrow: duration, background: name === null ? NEUTRAL : colorOf(name) }}
              />
            ))}
          </a>
        ))}
        <span
          aria-hidden
          className="pointer-events-none absolute -inset-y-1 w-0.5 rounded-full bg-ink"
          style={{ left: `${percentOf(today.now).toFixed(2)}%` }}
        />
      </div>
      <div aria-hidden className="mt-1.5 flex text-xs whitespace-nowrap text-muted">
        {ticks.map((tick, hour) => (
          <span key={tick} className={`w-0 flex-1 ${hours > 15 && hour % 2 === 1 ? 'max-sm:invisible' : ''}`}>
            {hour % LABEL_EVERY_HOURS === 0 && hour < hours - 1 && formats.instant(tick, { hour: 'numeric' })}
          </span>
        ))}
      </div>
    </div>
  )
}

/** The daytime, widened to hold all of the work and the present. */
function shownHours({ range, start, end, now, blocks }: Today): { fromMs: number; hours: number } {
  const hourOf = (instant: string): number => (Date.parse(instant) - Date.parse(start)) / HOUR_MS
  const { dayStartsAtHour = 0 } = range
  const from = Math.floor(
    Math.min(hourOf(blocks[0]?.start ?? now), hourOf(now), DAYTIME.from - dayStartsAtHour),
  )
  const latest = Math.max(hourOf(blocks.at(-1)?.end ?? now), hourOf(now) + 0.5, DAYTIME.to - dayStartsAtHour)
  return {
    fromMs: Date.parse(start) + from * HOUR_MS,
    hours: Math.ceil(Math.min(latest, hourOf(end))) - from,
  }
}
