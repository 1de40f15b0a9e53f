import type { ReactNode } from 'react'

export function Goals(): ReactNode {
  return null
}
