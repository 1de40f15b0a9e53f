import type { ReactNode } from 'react'

export function Team(): ReactNode {
  return null
}
