import { useStore } from '@nanostores/react'
import { type ReactNode, useId } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import type { LiveSession } from '../../shared/api/live'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import type { ColorOf } from '../ui/colors'
import { Name } from '../ui/Name'
import { SessionTitle } from '../ui/SessionTitle'

interface LiveBannerProps {
  live: LiveSession & { branch?: string | null; ticket?: string | null }
  colorOf?: ColorOf
  /** Formats a duration. The default is exact to the second. */
  formatTime?: (ms: number) => string
}

export function LiveBanner({ live, colorOf, formatTime }: LiveBannerProps): ReactNode {
  const labels = useStore($labels)
  const text = useStore($dashboardText)
  const formats = useStore($formats)
  const id = useId()
  const { duration, linesChanged, charactersTyped } = live.session
  const figures = [
    { label: text.lines, value: linesChanged, shown: formats.number(linesChanged) },
    { label: text.characters, value: charactersTyped, shown: formats.number(charactersTyped) },
    { label: text.sessionTime, value: duration, shown: (formatTime ?? formats.exactDuration)(duration) },
    // Most plugins send no count of characters.
  ].filter(({ label, value }) => label !== text.characters || value > 0)

  return (
    <section
      aria-labelledby={id}
      className="card flex flex-wrap items-center justify-between gap-x-8 gap-y-3 border-good/30 bg-linear-to-r from-good-soft to-surface to-70% p-4 sm:px-5"
    >
      <div className="min-w-0 flex-1 basis-56">
        <h2
          id={id}
          className="flex items-center gap-2 text-xs font-semibold tracking-wide text-good uppercase"
        >
          <span className="relative size-2 rounded-full bg-good">
            <span className="absolute inset-0 animate-ping rounded-full bg-good" />
          </span>
          {text.liveSession}
        </h2>
        <p className="mt-1.5 text-lg">
          <SessionTitle {...live} color={colorOf?.(live.project)} />
        </p>
        <p className="flex text-sm whitespace-pre text-muted">
          <Name className="text-ink">{labels.file(live.fileName)}</Name> ·{' '}
          <span>{labels.language(live.language)}</span> ·{' '}
          <Name className="shrink-4">{labels.folder(live.folder)}</Name>
        </p>
      </div>
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {figures.map(({ label, value, shown }) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="text-lg font-semibold tabular-nums">
              <data value={value}>{shown}</data>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  )
}
