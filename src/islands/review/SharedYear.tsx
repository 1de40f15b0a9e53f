import { useStore } from '@nanostores/react'
import { Unlink } from 'lucide-react'
import type { ReactNode } from 'react'
import { $reviewText } from '../../i18n/messages/review'
import { APP_ROUTES } from '../../shared/routes'
import { $sharedReview } from '../../stores/review/shared'
import { EmptyState } from '../ui/EmptyState'
import { Logo } from '../ui/Logo'
import { TabTitle } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { UnlessPrivate } from '../ui/UnlessPrivate'
import { Story } from './Story'

/** What a link opens, for anyone. */
export function SharedYear(): ReactNode {
  const text = useStore($reviewText)
  return (
    <div className="mx-auto max-w-6xl px-4 pb-10 sm:px-6">
      <header className="flex items-center justify-between gap-4 py-4">
        <a href="/" className="flex">
          <Logo />
        </a>
        <a href={APP_ROUTES.review} className="button button-secondary">
          {text.seeYours}
        </a>
      </header>
      <main className="flex flex-col gap-4">
        <TabTitle title={text.title} />
        <h1 className="sr-only">{text.title}</h1>
        <UnlessPrivate>
          <RemoteView store={$sharedReview} failedText={text.loadFailed}>
            {review =>
              review ? (
                <Story review={review} isOwn={false} />
              ) : (
                <EmptyState icon={Unlink} title={text.gone} text={text.goneHint} />
              )
            }
          </RemoteView>
        </UnlessPrivate>
      </main>
    </div>
  )
}
