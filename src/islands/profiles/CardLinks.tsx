import { useStore } from '@nanostores/react'
import { Link } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $cardLinkText } from '../../i18n/messages/card-links'
import { $connectText } from '../../i18n/messages/connect'
import type { CardLink } from '../../shared/api/card-links'
import { CARD_LINK_EXTRAS, CARD_LINK_NAME_MAX, type CardLinkExtra } from '../../shared/card-links'
import { $formats } from '../../stores/core/formats'
import {
  $cardLinks,
  createCardLink,
  creatingCardLink,
  revokeCardLink,
} from '../../stores/profiles/card-links'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { Card, CardNote } from '../ui/Card'
import { TextField } from '../ui/Field'
import { Form } from '../ui/Form'
import { RemoteView } from '../ui/RemoteView'

export function CardLinks(): ReactNode {
  const text = useStore($cardLinkText)
  return (
    <Card title={text.title}>
      <p className="-mt-2 mb-4 text-sm text-muted">{text.intro}</p>
      <div className="grid grid-cols-1 gap-x-8 gap-y-4 md:grid-cols-2">
        <LinkMaker />
        <RemoteView store={$cardLinks} failedText={text.loadFailed}>
          {links =>
            links.length === 0 ? (
              <CardNote>{text.none}</CardNote>
            ) : (
              <ul className="divide-y divide-line text-sm">
                {links.map(link => (
                  <LinkRow key={link.id} link={link} />
                ))}
              </ul>
            )
          }
        </RemoteView>
      </div>
    </Card>
  )
}

function LinkMaker(): ReactNode {
  const text = useStore($cardLinkText)
  const isBusy = useStore(creatingCardLink.$isBusy)
  const [name, setName] = useState('')
  const [shows, setShows] = useState<CardLinkExtra[]>([])

  // The form is emptied, so that the next link does not show more by accident.
  async function create(): Promise<void> {
    if (!(await createCardLink({ name: name.trim() || text.defaultName, shows }))) return
    setName('')
    setShows([])
  }

  return (
    <Form onSubmit={create} className="grid content-start items-end gap-x-2 gap-y-3 sm:grid-cols-[1fr_auto]">
      <TextField
        label={text.linkName}
        placeholder={text.defaultName}
        maxLength={CARD_LINK_NAME_MAX}
        value={name}
        onChange={setName}
      />
      <Button type="submit" icon={Link} isBusy={isBusy} className="min-h-10">
        {text.create}
      </Button>
      <details className="col-span-full text-sm">
        <summary className="cursor-pointer text-muted">
          {text.showMore}
          {shows.length > 0 && ` (${shows.length})`}
        </summary>
        <p className="my-2 text-xs text-muted">{text.showMoreHint}</p>
        <div className="grid gap-x-4 lg:grid-cols-2">
          {CARD_LINK_EXTRAS.map(extra => (
            <label key={extra} className="flex cursor-pointer items-center gap-2.5 py-1.5">
              <input
                type="checkbox"
                className="size-4 shrink-0 accent-accent"
                checked={shows.includes(extra)}
                onChange={({ target }) =>
                  setShows(target.checked ? [...shows, extra] : shows.filter(each => each !== extra))
                }
              />
              {text[extra]}
            </label>
          ))}
        </div>
      </details>
    </Form>
  )
}

function LinkRow({ link }: { link: CardLink }): ReactNode {
  const text = useStore($cardLinkText)
  const connect = useStore($connectText)
  const formats = useStore($formats)
  const { name, token, shows, lastUsedAt } = link
  return (
    <li className="py-2.5 first:pt-0 last:pb-0">
      <div className="flex items-center justify-between gap-3">
        <div className="min-w-0">
          <p className="truncate font-medium">{name}</p>
          <p className="text-xs text-muted">
            <span className="font-mono">…{token.slice(-4)}</span> ·{' '}
            {lastUsedAt ? text.lastLoaded({ when: formats.instant(lastUsedAt) }) : text.neverLoaded}
          </p>
        </div>
        <Button aria-label={connect.revokeToken({ name })} onClick={() => void revokeCardLink(link)}>
          {connect.revoke}
        </Button>
      </div>
      <div className="mt-2 flex flex-wrap gap-1.5 empty:hidden">
        {shows.map(extra => (
          <Badge key={extra} tone="warn">
            {text[extra]}
          </Badge>
        ))}
      </div>
    </li>
  )
}
