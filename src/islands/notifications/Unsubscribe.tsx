import type { ReactNode } from 'react'

export function Unsubscribe(): ReactNode {
  return null
}
