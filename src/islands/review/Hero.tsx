import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import type { SharedReview } from '../../shared/api/review'
import { $reviewWords } from '../../stores/review/words'
import { onRing, raysOf, RING } from './shapes'

interface HeroProps {
  review: SharedReview
  /** A line below the total. */
  comparison?: string
}

const GLOW = [
  'radial-gradient(60rem 30rem at 0 0, rgb(117 102 247 / 0.4), transparent 70%)',
  'radial-gradient(40rem 26rem at 100% 100%, rgb(236 72 153 / 0.22), transparent 70%)',
].join()

/** The top of a review. It is dark in both themes. */
export function Hero({ review, comparison }: HeroProps): ReactNode {
  const words = useStore($reviewWords)
  const { text } = words
  const extent = words.extent(review)
  return (
    <section
      className="overflow-hidden rounded-3xl bg-[#100d26] text-white"
      style={{ backgroundImage: GLOW }}
    >
      <div className="grid items-center gap-x-6 gap-y-2 p-6 sm:p-10 md:grid-cols-2 md:py-6">
        <div className="min-w-0">
          <h2>
            <span className="block text-lg font-medium wrap-anywhere text-white/80">
              {text.yearOf({ name: review.username })}
            </span>{' '}
            <span className="inline-block bg-linear-to-r from-[#b9b0ff] via-[#f0a6f5] to-[#ffa9b8] bg-clip-text pr-2 text-8xl font-bold tracking-tighter text-transparent xl:text-9xl">
              {review.year}
            </span>
          </h2>
          {extent && <p className="mt-1 text-sm text-white/80">{extent}</p>}
          <p className="mt-6">
            <data
              value={review.totalDuration}
              className="block text-5xl font-semibold tracking-tight xl:text-6xl"
            >
              {words.total(review.totalDuration)}
            </data>{' '}
            <span className="mt-1 block text-lg text-white/80">{text.onDays(review.activeDays)}</span>
          </p>
          {comparison && (
            <p className="mt-4 inline-block rounded-2xl bg-white/10 px-3 py-1 text-sm">{comparison}</p>
          )}
        </div>
        <Ring review={review} />
      </div>
      <dl className="grid grid-cols-2 gap-6 border-t border-white/10 bg-black/20 p-6 sm:px-10 md:grid-cols-4">
        {words.highlights(review).map(({ label, value, detail }) => (
          <div key={label}>
            <dt className="text-sm text-white/75">{label}</dt>
            <dd className="mt-0.5 text-2xl font-semibold tracking-tight xl:text-3xl">{value}</dd>
            <dd className="mt-0.5 text-sm text-white/75">{detail}</dd>
          </div>
        ))}
      </dl>
    </section>
  )
}

/** Hidden from screen readers, because the calendar gives them the same days as a table. */
function Ring({ review }: { review: SharedReview }): ReactNode {
  const words = useStore($reviewWords)
  const half = RING.outer + 2
  return (
    <svg
      aria-hidden
      viewBox={`${-half} ${-half} ${2 * half} ${2 * half}`}
      className="mx-auto w-full max-w-md"
    >
      <g strokeWidth={1.4} strokeLinecap="round">
        {raysOf(review, 0.76).map(({ path, color }) => (
          <path key={path} d={path} stroke={color ?? 'rgb(255 255 255 / 0.25)'} />
        ))}
      </g>
      <g fill="rgb(255 255 255 / 0.7)" fontSize={11} textAnchor="middle" dominantBaseline="central">
        {review.monthly.map((_, index) => {
          const [x, y] = onRing((index + 0.5) / 12, RING.months)
          return (
            <text key={index} x={x} y={y}>
              {words.month(index, 'narrow')}
            </text>
          )
        })}
        <text>{words.text.ringCaption}</text>
      </g>
    </svg>
  )
}
