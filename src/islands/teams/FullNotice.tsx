import { Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { Notice } from '../ui/Notice'

/** Someone else's plan is too small, so a link to the reader's own plans would mislead. */
export function FullNotice({ children }: { children: ReactNode }): ReactNode {
  return (
    <Notice tone="warn" icon={Users}>
      {children}
    </Notice>
  )
}
