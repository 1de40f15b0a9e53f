import type { ReactNode } from 'react'

export function GoalsCard(): ReactNode {
  return null
}
