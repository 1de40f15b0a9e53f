import { useStore } from '@nanostores/react'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from 'react'
import { $paletteText } from '../../i18n/messages/palette'
import { isAppPath } from '../../shared/redirects'
import { rememberPlace } from '../../stores/core/place'
import { $route } from '../../stores/core/router'
import { $paletteSearch, $searchStatus, type Place } from '../../stores/shell/palette'
import { Modal } from '../ui/Dialog'
import { SearchBox } from '../ui/SearchBox'
import { usePlaces } from './use-places'

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const text = useStore($paletteText)
  const search = useStore($paletteSearch)
  const places = usePlaces()
  const status = useStore($searchStatus)
  const [index, setIndex] = useState(0)
  const id = useId()
  const active = Math.min(index, places.length - 1)
  useEffect(() => () => $paletteSearch.set(''), [])
  useEffect(() => {
    document.getElementById(`${id}${active}`)?.scrollIntoView({ block: 'nearest' })
  }, [id, active])

  function go({ href }: Place): void {
    onClose()
    // A static page has the palette, but none of the app's screens.
    if (!href.startsWith('/app/') || !isAppPath(location.pathname)) return location.assign(href)
    rememberPlace()
    $route.open(href)
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    const place = places[active]
    if (event.key === 'Escape') onClose()
    else if (place && step) setIndex((active + step + places.length) % places.length)
    else if (place && event.key === 'Enter') go(place)
    else return
    event.preventDefault()
  }

  return (
    <Modal
      aria-label={text.title}
      onClose={onClose}
      // A click on the backdrop has the dialog itself as its target.
      onClick={({ target, currentTarget }) => target === currentTarget && onClose()}
      className="mx-auto mt-[12dvh] w-[calc(100%-2rem)] max-w-xl rounded-2xl border"
    >
      <div className="p-3 pb-2">
        <SearchBox
          role="combobox"
          aria-expanded={places.length > 0}
          aria-controls={id}
          aria-activedescendant={places.length > 0 ? `${id}${active}` : undefined}
          label={text.hint}
          value={search}
          onChange={typed => {
            $paletteSearch.set(typed)
            setIndex(0)
          }}
          onKeyDown={handleKey}
        />
      </div>
      <ul
        id={id}
        role="listbox"
        aria-label={text.title}
        tabIndex={0}
        onKeyDown={handleKey}
        className="max-h-[50dvh] overflow-y-auto px-3 pb-3 empty:hidden"
      >
        {places.map((place, at) => (
          <li
            key={place.href}
            id={`${id}${at}`}
            role="option"
            aria-selected={at === active}
            onClick={() => go(place)}
            className="flex min-h-10 cursor-pointer items-center gap-3 rounded-lg px-3 text-sm hover:bg-raised aria-selected:bg-accent-soft aria-selected:text-accent-ink"
          >
            <place.icon className="opacity-70" />
            <bdi className="truncate font-medium">{place.label}</bdi>
            <span className="ml-auto shrink-0 text-xs text-muted">{text[place.kind]}</span>
          </li>
        ))}
      </ul>
      <p role="status" className="px-6 pb-5 text-sm text-muted empty:hidden">
        {status === 'failed'
          ? text.failed
          : places.length === 0 && (status === 'done' ? text.nothing : text.searching)}
      </p>
    </Modal>
  )
}
