import { useSyncExternalStore } from 'react'

const neverChanges = (): (() => void) => () => undefined

/** False at build time and while hydrating, when what is drawn must not depend on the visitor. */
export function useIsHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  )
}
