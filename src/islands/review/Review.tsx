import { useStore } from '@nanostores/react'
import { CalendarDays, EyeOff, Share2 } from 'lucide-react'
import { computed } from 'nanostores'
import { type ReactNode, useState } from 'react'
import { $reviewText } from '../../i18n/messages/review'
import type { Review as OwnReview } from '../../shared/api/review'
import { isFromAlmostNothing } from '../../shared/comparison'
import { APP_ROUTES } from '../../shared/routes'
import { valueOf } from '../../stores/core/remote'
import { $review, $year, $years, openYear } from '../../stores/review/review'
import { $chosenReview } from '../../stores/review/sharing'
import { $reviewWords, type ReviewWords } from '../../stores/review/words'
import { HistoryNotice } from '../plans/HistoryNotice'
import { PlanNotice } from '../plans/PlanNotice'
import { Button } from '../ui/Button'
import { EmptyState } from '../ui/EmptyState'
import { Page } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { Select } from '../ui/SelectField'
import { SignInGuard } from '../ui/SignInGuard'
import { Links } from './Links'
import { ShareDialog } from './ShareDialog'
import { Story } from './Story'

const $prompt = computed($reviewText, text => text.signIn)

export function Review(): ReactNode {
  return (
    <SignInGuard $prompt={$prompt}>
      <OwnYear />
    </SignInGuard>
  )
}

function OwnYear(): ReactNode {
  const text = useStore($reviewText)
  const [year, years] = [useStore($year), useStore($years)]
  const shown = valueOf(useStore($review))
  const [isSharing, setIsSharing] = useState(false)
  const canShare = shown?.year === year && hasTime(shown)
  const actions = (
    <>
      <div className="w-24">
        <Select
          aria-label={text.year}
          choices={years.map(String)}
          labelOf={String}
          value={String(year)}
          onChange={choice => openYear(Number(choice))}
        />
      </div>
      <Button variant="primary" icon={Share2} disabled={!canShare} onClick={() => setIsSharing(true)}>
        {text.share}
      </Button>
    </>
  )
  return (
    <Page title={text.title} actions={actions}>
      <RemoteView store={$review} failedText={text.loadFailed}>
        {review =>
          review ? (
            <>
              <HistoryNotice shownFrom={review.shownFrom} />
              {hasTime(review) ? (
                <Filled review={review} onPick={() => setIsSharing(true)} />
              ) : (
                <Empty review={review} />
              )}
            </>
          ) : (
            <PlanNotice>{text.outsidePlan}</PlanNotice>
          )
        }
      </RemoteView>
      <Links />
      {isSharing && canShare && <ShareDialog review={shown} onClose={() => setIsSharing(false)} />}
    </Page>
  )
}

function hasTime(review: OwnReview): boolean {
  return review.totalDuration > 0 || review.agents !== null
}

/** The owner's screen also names only picked projects, so that a screenshot of it gives none away. */
function Filled({ review, onPick }: { review: OwnReview; onPick: () => void }): ReactNode {
  const words = useStore($reviewWords)
  const projects = useStore($chosenReview)?.projects ?? []
  return (
    <>
      <Story review={{ ...review, projects }} isOwn comparison={compare(review, words)} />
      {review.projects.length > 0 && (
        <div className="card flex flex-wrap items-center gap-3 px-4 py-3 text-sm sm:px-5">
          <EyeOff className="text-muted" />
          <p className="flex-1 basis-48 text-muted">{words.text.unnamed(review.projects.length)}</p>
          <Button onClick={onPick}>{words.text.pick}</Button>
        </div>
      )}
    </>
  )
}

function compare(
  { totalDuration, previousDuration }: OwnReview,
  { text, total }: ReviewWords,
): string | undefined {
  if (!previousDuration || previousDuration === totalDuration) return undefined
  if (isFromAlmostNothing(totalDuration, previousDuration)) return undefined
  const time = total(Math.abs(totalDuration - previousDuration))
  return totalDuration > previousDuration ? text.moreThanBefore({ time }) : text.lessThanBefore({ time })
}

function Empty({ review: { year, years } }: { review: OwnReview }): ReactNode {
  const text = useStore($reviewText)
  const [latest] = years
  return (
    <div className="card">
      <EmptyState icon={CalendarDays} title={text.empty({ year: String(year) })} text={text.emptyHint}>
        <a
          href={latest ? `${APP_ROUTES.review}?year=${latest}` : APP_ROUTES.connect}
          className="button button-primary"
        >
          {latest ? text.seeYear({ year: String(latest) }) : text.connect}
        </a>
        <a href={`${APP_ROUTES.settings}?tab=data`} className="button button-secondary">
          {text.importHistory}
        </a>
      </EmptyState>
    </div>
  )
}
