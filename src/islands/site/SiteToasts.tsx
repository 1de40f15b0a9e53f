import type { ReactNode } from 'react'
import { Toasts } from '../ui/Toasts'
import { useIsHydrated } from './use-is-hydrated'

/** Until it is hydrated it is a speck that is always in view, so `client:visible` fires once it is unhidden. */
export function SiteToasts(): ReactNode {
  return useIsHydrated() ? <Toasts /> : <span className="fixed top-0 left-0 size-px" />
}
