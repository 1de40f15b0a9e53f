import type { ReactNode } from 'react'

export function ColorDot({ color }: { color: string }): ReactNode {
  return (
    <span aria-hidden className="inline-block size-2.5 shrink-0 rounded-full" style={{ background: color }} />
  )
}
