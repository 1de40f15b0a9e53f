import type { ReactNode } from 'react'

export function Invoice(): ReactNode {
  return null
}
