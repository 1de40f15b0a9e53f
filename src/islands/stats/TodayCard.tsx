import { useStore } from '@nanostores/react'
import { ArrowDownRight, ArrowUpRight, Minus } from 'lucide-react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $dashboardText } from '../../i18n/messages/dashboard'
import type { Today } from '../../shared/api/dashboard'
import { MINUTE_MS } from '../../shared/time'
import { dayPath } from '../../shared/timeline-path'
import { $formats } from '../../stores/core/formats'
import { Card } from '../ui/Card'
import { DayStrip } from './DayStrip'
import { ProjectTotals } from './ProjectTotals'
import type { TodayProps } from './TodayRow'

/** A smaller lead or lag is noise. */
const LEVEL_MINUTES = 5

export function TodayCard({ today, colorOf }: TodayProps): ReactNode {
  const text = useStore($dashboardText)
  const common = useStore($commonText)
  const formats = useStore($formats)
  const { range, duration, usual } = today
  const weekday = formats.day(range.start, { weekday: 'long' })
  const link = (
    <a href={dayPath(range.start)} title={text.openDay} className="link">
      {formats.day(range.start, { weekday: 'long', month: 'long', day: 'numeric' })}
    </a>
  )
  return (
    <Card title={common.today} aside={link}>
      <div className="-mt-1 mb-5 flex flex-wrap items-end justify-between gap-x-8 gap-y-3">
        <div role="group" aria-label={text.codedToday}>
          <data
            value={duration}
            title={formats.exactDuration(duration)}
            className="block text-5xl/[1.15] font-semibold tracking-tight tabular-nums"
          >
            {formats.duration(duration)}
          </data>
          <Pace today={today} weekday={weekday} />
        </div>
        {usual && (
          <dl title={text.usualHint({ days: formats.number(usual.days), weekday })} className="flex gap-x-8">
            {[
              { label: text.usualByNow, ms: usual.byNow },
              { label: text.usualDay, ms: usual.duration },
            ].map(({ label, ms }) => (
              <div key={label}>
                <dt className="text-xs text-muted">{label}</dt>
                <dd className="text-lg font-semibold tabular-nums">{formats.duration(ms)}</dd>
              </div>
            ))}
          </dl>
        )}
      </div>
      <DayStrip today={today} colorOf={colorOf} />
      <ProjectTotals bars={today.day} colorOf={colorOf} emptyText={text.nothingToday} />
    </Card>
  )
}

/** Today against the same hours of a usual day. Against a whole one, every morning would look poor. */
function Pace({ today: { duration, usual }, weekday }: { today: Today; weekday: string }): ReactNode {
  const text = useStore($dashboardText)
  const formats = useStore($formats)
  if (!usual) return <p className="mt-1 text-sm text-muted">{text.noUsual({ weekday })}</p>

  // Lengths are shown in whole minutes, so this makes the three on the card add up.
  const lead = Math.floor(duration / MINUTE_MS) - Math.floor(usual.byNow / MINUTE_MS)
  const values = { time: formats.duration(Math.abs(lead) * MINUTE_MS), weekday }
  const { Arrow, color, words } =
    Math.abs(lead) < LEVEL_MINUTES
      ? { Arrow: Minus, color: 'text-muted', words: text.level(values) }
      : lead > 0
        ? { Arrow: ArrowUpRight, color: 'text-good', words: text.ahead(values) }
        : { Arrow: ArrowDownRight, color: 'text-muted', words: text.behind(values) }
  return (
    <p className={`mt-1 flex gap-1 text-sm font-medium ${color}`}>
      <Arrow className="mt-0.5" />
      {words}
    </p>
  )
}
