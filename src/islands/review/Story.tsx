import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import type { SharedReview } from '../../shared/api/review'
import { $reviewWords } from '../../stores/review/words'
import { Card } from '../ui/Card'
import { HeatMap } from '../ui/HeatMap'
import { Name } from '../ui/Name'
import { BesideAgents } from './BesideAgents'
import { Hero } from './Hero'
import { Languages } from './Languages'
import { Rhythm } from './Rhythm'
import { peakOf } from './shapes'

interface StoryProps {
  review: SharedReview
  isOwn: boolean
  comparison?: string
}

/** A year as its owner and a visitor both see it. It names every project that it is given. */
export function Story({ review, isOwn, comparison }: StoryProps): ReactNode {
  const { text, month } = useStore($reviewWords)
  return (
    <>
      <Hero review={review} comparison={comparison} />
      {review.totalDuration > 0 && (
        <>
          <Card
            title={text.calendar}
            aside={text.bestMonth({ month: month(peakOf(review.monthly), 'long') })}
          >
            <HeatMap daily={review.daily} label={text.calendar} isOwn={isOwn} />
          </Card>
          <Rhythm review={review} />
          <Languages review={review} />
        </>
      )}
      <BesideAgents review={review} person={isOwn ? text.you : review.username} />
      {review.projects.length > 0 && <Projects review={review} />}
    </>
  )
}

function Projects({ review: { projects, totalDuration } }: { review: SharedReview }): ReactNode {
  const { text, formats, labels, total } = useStore($reviewWords)
  return (
    <Card title={text.projects}>
      <ul className="grid gap-x-12 gap-y-5 md:grid-cols-2">
        {projects.map(({ name, duration, color }) => (
          <li key={name} className="min-w-0">
            <div className="flex items-baseline gap-3">
              <Name>{labels.name(name)}</Name>
              <span className="ml-auto text-sm whitespace-nowrap text-muted tabular-nums">
                {total(duration)}
              </span>
              <span className="text-sm font-semibold whitespace-nowrap tabular-nums">
                {formats.percent(duration / totalDuration)}
              </span>
            </div>
            <div className="mt-2 h-2 rounded-full bg-raised">
              <div
                className="h-full min-w-2 rounded-full"
                style={{ width: `${(100 * duration) / totalDuration}%`, background: color }}
              />
            </div>
          </li>
        ))}
      </ul>
    </Card>
  )
}
