import type { ReactNode } from 'react'

export function PushDevice(): ReactNode {
  return null
}
