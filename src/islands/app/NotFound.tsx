import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $notFoundText } from '../../i18n/messages/not-found'

export function NotFound(): ReactNode {
  const text = useStore($notFoundText)
  return (
    <main className="grid min-h-dvh place-content-center justify-items-center gap-3 p-6 text-center">
      <p className="text-6xl font-semibold tracking-tight text-accent-ink">404</p>
      <h1 className="text-xl font-semibold">{text.notFound}</h1>
      <a href="/" className="button button-primary mt-3">
        {text.goHome}
      </a>
    </main>
  )
}
