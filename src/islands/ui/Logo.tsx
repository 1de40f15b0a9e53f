import type { ReactNode } from 'react'

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2.5 text-lg font-semibold tracking-tight">
      <img src="/favicon.svg" alt="" width={28} height={28} />
      Stint
    </span>
  )
}
