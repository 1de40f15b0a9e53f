import { useStore } from '@nanostores/react'
import { Search } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react'
import { $shellText } from '../../i18n/messages/shell'

const Palette = lazy(async () => ({ default: (await import('./Palette')).Palette }))

export function PaletteButton(): ReactNode {
  const text = useStore($shellText)
  const [isOpen, setOpen] = useState(false)
  useEffect(() => {
    function toggle(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== 'k') return
      event.preventDefault()
      setOpen(wasOpen => !wasOpen)
    }
    addEventListener('keydown', toggle)
    return () => removeEventListener('keydown', toggle)
  }, [])
  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
        className="button button-ghost px-2.5 font-normal md:mr-2 md:w-64 md:border-line md:bg-surface"
      >
        <Search />
        <span className="mr-auto max-md:sr-only">{text.goAnywhere}</span>
        <kbd aria-hidden className="font-sans text-xs max-md:hidden">
          {navigator.userAgent.includes('Mac') ? '⌘K' : text.shortcut}
        </kbd>
      </button>
      <Suspense>{isOpen && <Palette onClose={() => setOpen(false)} />}</Suspense>
    </>
  )
}
