import type { ReactNode } from 'react'

export function Project(): ReactNode {
  return null
}
