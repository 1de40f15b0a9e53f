import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $dashboardText } from '../../i18n/messages/dashboard'
import { $linkText } from '../../i18n/messages/timeline-links'
import type { NamedSession } from '../../shared/api/stats'
import { ADDED_ENTITY } from '../../shared/correction-limits'
import { instantPath } from '../../shared/timeline-path'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { $projectColors } from '../../stores/core/project-colors'
import { Card, CardNote } from '../ui/Card'
import { ColorDot } from '../ui/ColorDot'
import { languageColor } from '../ui/colors'
import { Name } from '../ui/Name'
import { SessionTitle } from '../ui/SessionTitle'

interface RecentSessionsProps {
  sessions: NamedSession[]
  limit?: number
  /** Opposite the title. */
  note?: string
  /** Below the table. */
  children?: ReactNode
}

export function RecentSessions({ sessions, limit = 8, note, children }: RecentSessionsProps): ReactNode {
  const text = useStore($dashboardText)
  const common = useStore($commonText)
  return (
    <Card title={text.recentSessions} aside={sessions.length > 0 && note}>
      {sessions.length === 0 ? (
        <CardNote>{text.noSessions}</CardNote>
      ) : (
        <table className="w-full table-fixed text-left text-sm">
          <thead className="text-xs text-muted [&_th]:pb-2 [&_th]:font-medium">
            <tr>
              <th>{text.session}</th>
              <th className="w-36 max-md:hidden">{text.language}</th>
              <th className="w-1/4 max-md:hidden">{text.folder}</th>
              <th className="w-26 text-right">{text.duration}</th>
              <th className="w-44 text-right max-sm:hidden">{common.date}</th>
            </tr>
          </thead>
          <tbody>
            {sessions.slice(0, limit).map(session => (
              <SessionRow key={session.timestamp} session={session} />
            ))}
          </tbody>
        </table>
      )}
      {children}
    </Card>
  )
}

function SessionRow({ session }: { session: NamedSession }): ReactNode {
  const labels = useStore($labels)
  const formats = useStore($formats)
  const links = useStore($linkText)
  const colorOf = useStore($projectColors)
  const { duration, addedDuration, timestamp } = session
  const [language, folder] = [labels.language(session.language), labels.folder(session.folder)]
  const fileName = session.fileName === ADDED_ENTITY ? links.addedByHand : labels.file(session.fileName)
  const date = (
    <a href={instantPath(timestamp)} title={links.open} className="link font-normal">
      <time dateTime={timestamp}>{formats.instant(timestamp)}</time>
    </a>
  )
  return (
    <tr className="border-t border-line *:py-2">
      <td className="pr-3">
        <SessionTitle {...session} color={colorOf(session.project)} />
        <span className="mt-0.5 flex gap-x-2 pl-4.5 text-xs text-muted">
          {addedDuration === duration ? (
            <span className="truncate text-info">{links.addedByHand}</span>
          ) : (
            <>
              <Name className="">{fileName}</Name>{' '}
              <span className="shrink-100 truncate md:hidden">{language}</span>
            </>
          )}
        </span>
        {addedDuration > 0 && addedDuration < duration && (
          <span className="block truncate pl-4.5 text-xs text-info">
            {links.partAdded({ time: formats.duration(addedDuration) })}
          </span>
        )}
      </td>
      <td className="truncate pr-3 max-md:hidden">
        <ColorDot color={languageColor(session.language)} />
        <span className="ml-2">{language}</span>
      </td>
      <td className="text-muted max-md:hidden">
        <Name className="">{folder}</Name>
      </td>
      <td className="text-right tabular-nums" title={formats.exactDuration(duration)}>
        {formats.duration(duration)}
        <span className="flex justify-end text-xs whitespace-nowrap sm:hidden">{date}</span>
      </td>
      <td className="pl-3 text-right tabular-nums max-sm:hidden">{date}</td>
    </tr>
  )
}
