import type { ReactNode } from 'react'

export function Profile(): ReactNode {
  return null
}
