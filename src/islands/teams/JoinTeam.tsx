import type { ReactNode } from 'react'

export function JoinTeam(): ReactNode {
  return null
}
