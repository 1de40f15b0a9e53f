import type { ReactNode } from 'react'

export function Projects(): ReactNode {
  return null
}
