import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import type { SharedReview } from '../../shared/api/review'
import { $reviewWords } from '../../stores/review/words'
import { Card } from '../ui/Card'
import { ColorDot } from '../ui/ColorDot'
import { TimeTable } from '../ui/TimeTable'
import { ACCENT, AGENT_COLOR } from '../ui/colors'
import { Columns, Figure } from './Columns'

/** `person` is what the owner is called. */
export function BesideAgents({ review, person }: { review: SharedReview; person: string }): ReactNode {
  const { text, formats, month, total } = useStore($reviewWords)
  const { agents } = review
  if (!agents) return null

  const sides = [
    { title: person, color: ACCENT, totalMs: review.totalDuration, durationsMs: review.monthly },
    { title: text.agents, color: AGENT_COLOR, totalMs: agents.duration, durationsMs: agents.monthly },
  ]
  const months = review.monthly.map((durationMs, index) => ({
    title: month(index, 'long'),
    label: month(index, 'narrow'),
    durationMs,
    bars: sides.map(({ color, durationsMs }) => ({ color, durationMs: durationsMs[index] ?? 0 })),
  }))
  return (
    <Card title={text.besideAgents} aside={<p className="wrap-anywhere">{agents.names.join(' · ')}</p>}>
      <div className="relative grid items-center gap-x-12 gap-y-6 md:grid-cols-[2fr_3fr]">
        <div className="grid grid-cols-2 gap-6">
          {sides.map(({ title, color, totalMs }) => (
            <Figure
              key={color}
              label={
                <>
                  <ColorDot color={color} />
                  {title}
                </>
              }
            >
              {total(totalMs)}
            </Figure>
          ))}
          <Figure label={text.agentSessions}>{formats.number(agents.sessions)}</Figure>
          {agents.prompts > 0 && <Figure label={text.prompts}>{formats.number(agents.prompts)}</Figure>}
        </div>
        <Columns columns={months} className="h-44 gap-1.5 sm:gap-3" />
        <TimeTable heading={text.month} rows={months} lines={sides} hasTotal={false} />
      </div>
    </Card>
  )
}
