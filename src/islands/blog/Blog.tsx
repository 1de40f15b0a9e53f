import type { ReactNode } from 'react'

export function Blog(): ReactNode {
  return null
}
