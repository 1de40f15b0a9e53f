import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import type { ReviewLink } from '../../shared/api/review'
import { $links, revokeLink } from '../../stores/review/sharing'
import { $reviewWords } from '../../stores/review/words'
import { Button } from '../ui/Button'
import { Card } from '../ui/Card'
import { CopyBox } from '../ui/CopyBox'
import { RemoteView } from '../ui/RemoteView'

/** The links of all years, so that one can be revoked even if the plan now hides its year. */
export function Links(): ReactNode {
  const { text } = useStore($reviewWords)
  const state = useStore($links)
  if (state.status === 'loading' || (state.status === 'ready' && state.value.length === 0)) return null
  return (
    <Card title={text.links}>
      <RemoteView store={$links} failedText={text.linksFailed}>
        {links => (
          <ul className="flex flex-col gap-5">
            {links.map(link => (
              <Row key={link.id} link={link} />
            ))}
          </ul>
        )}
      </RemoteView>
    </Card>
  )
}

function Row({ link }: { link: ReviewLink }): ReactNode {
  const { text, formats, labels } = useStore($reviewWords)
  // The isolates keep a right-to-left name from reordering its neighbours.
  const names = link.projects.map(project => `\u2068${labels.name(project.name)}\u2069`).join(', ')
  const facts = [
    formats.instant(link.createdAt, { dateStyle: 'medium' }),
    names ? text.names({ names }) : text.namesNone,
    !link.showsAgents && text.withoutAgents,
  ]
  return (
    <li>
      <CopyBox label={text.linkTo({ year: String(link.year) })} value={link.url} />
      <div className="mt-2 flex items-center justify-between gap-4">
        <p className="text-sm wrap-anywhere text-muted">{facts.filter(Boolean).join(' · ')}</p>
        <Button onClick={() => void revokeLink(link)}>{text.revoke}</Button>
      </div>
    </li>
  )
}
