import type { ReactNode } from 'react'

export function Reports(): ReactNode {
  return null
}
