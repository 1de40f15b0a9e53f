import type { ReactNode } from 'react'

export function Post(): ReactNode {
  return null
}
