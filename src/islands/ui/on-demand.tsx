import { type ComponentType, lazy, type ReactNode, Suspense } from 'react'

/** A part of a screen whose script loads when it is first shown. If that fails, the rest of the screen stays. */
export function onDemand<Name extends string>(
  name: Name,
  load: () => Promise<Record<Name, ComponentType>>,
): () => ReactNode {
  const Part = lazy<ComponentType>(() =>
    load().then(
      parts => ({ default: parts[name] }),
      () => ({ default: () => null }),
    ),
  )
  return function OnDemand() {
    return (
      <Suspense>
        <Part />
      </Suspense>
    )
  }
}
