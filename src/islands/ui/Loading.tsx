import { useStore } from '@nanostores/react'
import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'

export function Loading({ text }: { text?: string }): ReactNode {
  const common = useStore($commonText)
  return (
    <p role="status" className="flex items-center justify-center gap-2 py-16 text-sm text-muted">
      <LoaderCircle className="animate-spin" />
      {text ?? common.loading}
    </p>
  )
}
