import { useStore } from '@nanostores/react'
import { Bot } from 'lucide-react'
import { type ReactNode, useMemo, useRef } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import type { TimelineWeek, WeekDay, WorkBlock } from '../../shared/api/timeline'
import { dayPath, instantPath } from '../../shared/timeline-path'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { type Span, spanOf } from '../../stores/timeline/clock'
import { layOutWeek } from '../../stores/timeline/week'
import { Axis } from './Axis'
import { $dayColors } from './day-colors'
import { place } from './geometry'
import { spanLabel } from './labels'
import { useWidth } from './use-width'

interface WeekRowsProps {
  week: TimelineWeek
  /** The project that stands out. */
  chosen: string | undefined
}

/** A row per day, on the same hours. */
export function WeekRows({ week, chosen }: WeekRowsProps): ReactNode {
  const text = useStore($timelineText)
  const hours = useRef<HTMLDivElement>(null)
  const widthPx = useWidth(hours)
  const { axisDay, shown, rows } = useMemo(() => layOutWeek(week), [week])
  return (
    <>
      <div className="relative pt-7 [--names:6rem] sm:[--names:11.5rem]">
        <div ref={hours} className="absolute inset-y-0 right-0 left-(--names)">
          <Axis day={axisDay} shown={shown} widthPx={widthPx} />
        </div>
        <ol>
          {rows.map(({ day, blocks }) => (
            <li
              key={day.date}
              className="grid min-h-14 grid-cols-[var(--names)_minmax(0,1fr)] border-t border-line"
            >
              <DayLink day={day} today={week.today} />
              <div className="relative">
                {blocks.map(({ block, span }) => (
                  <Block key={block.start} block={block} span={span} shown={shown} chosen={chosen} />
                ))}
              </div>
            </li>
          ))}
        </ol>
      </div>
      <p className="mt-3 text-xs text-muted">{text.weekHint}</p>
    </>
  )
}

function DayLink({ day, today }: { day: WeekDay; today: string }): ReactNode {
  const text = useStore($timelineText)
  const formats = useStore($formats)
  const { date, isShown, total, agentTotal } = day
  return (
    <a
      href={dayPath(date)}
      aria-current={date === today ? 'date' : undefined}
      className="group my-1 flex flex-col justify-center rounded-md px-1.5 text-sm leading-tight hover:bg-raised aria-[current]:bg-accent-soft sm:mr-2"
    >
      <span className="font-medium group-aria-[current]:text-accent-ink">
        {formats.day(date, { weekday: 'short' })} {formats.day(date, { day: 'numeric' })}
      </span>
      <span className="flex flex-wrap gap-x-3 text-xs whitespace-nowrap text-muted tabular-nums">
        <data value={total}>{isShown && date <= today ? formats.duration(total) : '–'}</data>
        {agentTotal > 0 && (
          <span title={text.agentTime} className="flex items-center gap-1">
            <Bot className="size-3" />
            <span className="sr-only">{text.agentTime}</span>
            {formats.duration(agentTotal)}
          </span>
        )}
      </span>
    </a>
  )
}

interface BlockProps extends Pick<WeekRowsProps, 'chosen'> {
  block: WorkBlock
  /** Its place on the shared hours. */
  span: Span
  shown: Span
}

/** A block is named after the projects that have this share of it. */
const NAMED_SHARE = 0.15

/** Each project of a block is a band, as thick as its share. */
function Block({ block, span, shown, chosen }: BlockProps): ReactNode {
  const text = useStore($timelineText)
  const formats = useStore($formats)
  const labels = useStore($labels)
  const colorOf = useStore($dayColors)
  const nameOf = (name: string | null): string => (name === null ? text.theRest : labels.name(name))
  const label = [
    spanLabel(formats, spanOf(block)),
    ...block.projects.map(({ name, duration }) => `${nameOf(name)} ${formats.duration(duration)}`),
  ].join(' · ')
  return (
    // Out of the tab order, which would grow with the week. The day's link leads to the same stretches.
    <a
      href={instantPath(block.start)}
      tabIndex={-1}
      title={label}
      aria-label={label}
      style={place(shown, span)}
      className="@container absolute inset-y-1.5 flex min-w-1 flex-col justify-center pr-px sm:justify-end hover:brightness-110"
    >
      <bdi className="hidden truncate text-[0.6875rem]/4 text-muted sm:@min-[2.5rem]:block">
        {block.projects
          .filter(({ duration }) => duration >= NAMED_SHARE * block.duration)
          .map(({ name }) => nameOf(name))
          .join(' + ')}
      </bdi>
      <span className="flex h-6 flex-col overflow-clip rounded-[4px]">
        {block.projects.map(({ name, duration }) => (
          <span
            key={name ?? ''}
            className={chosen === undefined || chosen === name ? '' : 'opacity-15'}
            style={{ flexGrow: duration, background: colorOf(name ?? '') }}
          />
        ))}
      </span>
    </a>
  )
}
