import type { ReactNode } from 'react'

export function Subscription(): ReactNode {
  return null
}
