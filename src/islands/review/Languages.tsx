import { useStore } from '@nanostores/react'
import { TrendingDown, TrendingUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { SharedReview } from '../../shared/api/review'
import { $reviewWords, type Trend } from '../../stores/review/words'
import { Card } from '../ui/Card'
import { ColorDot } from '../ui/ColorDot'
import { Name } from '../ui/Name'
import { TimeTable } from '../ui/TimeTable'
import { languageColor } from '../ui/colors'
import { streamOf } from './shapes'

const [WIDTH, HEIGHT] = [600, 240]

export function Languages({ review }: { review: SharedReview }): ReactNode {
  const words = useStore($reviewWords)
  const { text, formats, labels } = words
  const { languages, totalDuration } = review
  const moved = languages.filter(({ change }) => words.trend(change))
  moved.sort((a, b) => (b.change ?? 0) - (a.change ?? 0))
  const rising = moved.find(({ change }) => (change ?? 0) > 0)
  const falling = moved.findLast(({ change }) => (change ?? 0) < 0)
  const movers = [
    rising && text.rising({ name: rising.name }),
    falling && text.falling({ name: falling.name }),
  ]
  return (
    <Card
      title={text.languages}
      aside={<p className="wrap-anywhere">{movers.filter(Boolean).join(' · ')}</p>}
    >
      <div className="grid items-center gap-x-12 gap-y-6 md:grid-cols-[3fr_2fr]">
        <Stream review={review} />
        <ul className="flex min-w-0 flex-col gap-3 text-sm">
          {languages.map(({ name, duration, change }) => (
            <li key={name} className="flex items-center gap-2.5">
              <ColorDot color={languageColor(name)} />
              <Name>{labels.language(name)}</Name>
              <TrendMark trend={words.trend(change)} />
              <span className="ml-auto whitespace-nowrap text-muted tabular-nums">
                {words.total(duration)}
              </span>
              <span className="w-11 shrink-0 text-right font-semibold whitespace-nowrap tabular-nums">
                {formats.percent(duration / totalDuration)}
              </span>
            </li>
          ))}
        </ul>
      </div>
      {moved.length > 0 && <p className="mt-4 text-xs text-muted">{text.trendHint}</p>}
    </Card>
  )
}

function TrendMark({ trend }: { trend: Trend | undefined }): ReactNode {
  const text = useStore($commonText)
  if (!trend) return null
  const [Icon, describe] = trend.isRising ? [TrendingUp, text.rose] : [TrendingDown, text.fell]
  const tone = trend.isRising ? 'text-good' : 'text-muted'
  return (
    <span
      role="img"
      aria-label={describe({ percent: trend.amount })}
      className={`flex shrink-0 items-center gap-1 text-xs font-medium ${tone}`}
    >
      <Icon />
      {trend.amount}
    </span>
  )
}

function Stream({ review: { languages, monthly } }: { review: SharedReview }): ReactNode {
  const { text, labels, month } = useStore($reviewWords)
  const bands = streamOf(
    languages.map(language => language.monthly),
    WIDTH,
    HEIGHT,
  )
  return (
    <div className="relative min-w-0">
      <svg
        aria-hidden
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        className="h-44 w-full sm:h-56"
      >
        {languages.map(({ name }, index) => (
          <path
            key={name}
            d={bands[index]}
            fill={languageColor(name)}
            vectorEffect="non-scaling-stroke"
            className="stroke-surface stroke-[1.5]"
          >
            <title>{labels.language(name)}</title>
          </path>
        ))}
      </svg>
      <div aria-hidden className="mt-2 grid grid-cols-12 text-center text-xs text-muted">
        {monthly.map((_, index) => (
          <span key={index}>{month(index, 'narrow')}</span>
        ))}
      </div>
      <TimeTable
        heading={text.month}
        rows={monthly.map((durationMs, index) => ({ title: month(index, 'long'), durationMs }))}
        lines={languages.map(each => ({ title: labels.language(each.name), durationsMs: each.monthly }))}
      />
    </div>
  )
}
