import { useStore } from '@nanostores/react'
import { GitBranch, GitCommitHorizontal, Trash2 } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { $commitsText } from '../../i18n/messages/commits'
import type { Commit } from '../../shared/api/commits'
import { SHORT_HASH_LENGTH } from '../../shared/commit-limits'
import { ticketPath } from '../../shared/ticket-path'
import { ticketLabel } from '../../shared/tickets'
import { instantPath } from '../../shared/timeline-path'
import { type CommitPages, eraseCommit } from '../../stores/commits/commits'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { valueOf } from '../../stores/core/remote'
import { IconButton } from '../ui/Button'
import { Card, CardNote } from '../ui/Card'
import { NewerOlder } from '../ui/NewerOlder'
import { RemoteView } from '../ui/RemoteView'

export const COMMITS_GUIDE = '/guides/tickets#commits'

/** What all the commits have in common. The rows leave it out. */
type Within = 'day' | 'project' | 'ticket'

/** Most accounts send no commits, so only a ticket's page shows the card when it is empty. */
export function CommitsCard({ pages, within }: { pages: CommitPages; within: Within }): ReactNode {
  const text = useStore($commitsText)
  const state = useStore(pages.$list)
  const frame = useRef<HTMLDivElement>(null)
  const total = valueOf(state)?.total ?? 0
  if (within !== 'ticket' && total === 0 && state.status !== 'failed') return null

  async function erase(commit: Commit): Promise<void> {
    // The row with the focused button goes, so the focus must be moved.
    if (await eraseCommit(commit)) frame.current?.focus({ preventScroll: true })
  }
  return (
    <div ref={frame} tabIndex={-1} className="grid grid-cols-1 outline-none">
      <Card title={text.title} aside={total > 0 && <span className="text-xs">{text.timeNote}</span>}>
        <RemoteView store={pages.$list} failedText={text.loadFailed}>
          {list =>
            list && list.total > 0 ? (
              <>
                <ol className="grow">
                  {list.data.map(commit => (
                    <Row
                      key={commit.hash}
                      commit={commit}
                      within={within}
                      onErase={() => void erase(commit)}
                    />
                  ))}
                </ol>
                <NewerOlder list={list} labels={text} onChange={pages.turnTo} />
              </>
            ) : (
              <CardNote>
                {text.none}
                <a href={COMMITS_GUIDE} className="link">
                  {text.howToSend}
                </a>
              </CardNote>
            )
          }
        </RemoteView>
      </Card>
    </div>
  )
}

function Row({
  commit,
  within,
  onErase,
}: {
  commit: Commit
  within: Within
  onErase: () => void
}): ReactNode {
  const { hash, project, branch, ticket, time, subject, duration } = commit
  const text = useStore($commitsText)
  const formats = useStore($formats)
  const labels = useStore($labels)
  const shortHash = hash.slice(0, SHORT_HASH_LENGTH)
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto_auto] items-center gap-x-3 border-t border-line py-2 text-sm wrap-anywhere sm:grid-cols-[auto_minmax(0,1fr)_auto_auto]">
      <GitCommitHorizontal className="row-span-2 row-start-1 text-muted max-sm:hidden" />
      <p className={subject ? 'font-medium' : 'text-muted italic'}>
        <bdi>{subject || text.noSubject}</bdi>
      </p>
      <p className="row-start-2 flex flex-wrap items-center gap-x-3 text-xs/6 text-muted max-sm:col-span-3 sm:col-start-2">
        <code title={hash}>{shortHash}</code>
        {within === 'day' ? (
          <time dateTime={time}>{formats.instant(time, { timeStyle: 'short' })}</time>
        ) : (
          <a href={instantPath(time)} className="link font-normal">
            {formats.instant(time)}
          </a>
        )}
        {within !== 'project' && <bdi>{labels.name(project)}</bdi>}
        {branch && (
          <span className="flex min-w-0 items-center gap-1">
            <GitBranch className="size-3 shrink-0" /> <bdi>{branch}</bdi>
          </span>
        )}
        {ticket && within !== 'ticket' && (
          <a href={ticketPath(ticket, project)} className="link">
            {ticketLabel(ticket)}
          </a>
        )}
      </p>
      <data
        value={duration}
        title={formats.exactDuration(duration)}
        className="whitespace-nowrap tabular-nums sm:row-span-2"
      >
        {formats.duration(duration)}
      </data>
      <IconButton
        icon={Trash2}
        label={text.eraseOne({ hash: shortHash })}
        onClick={onErase}
        className="sm:row-span-2"
      />
    </li>
  )
}
