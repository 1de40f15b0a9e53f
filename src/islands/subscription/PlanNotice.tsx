import type { ReactNode } from 'react'

/** Says why a screen is cut short, and links to the plans. `children` is the reason, already translated. */
export function PlanNotice({ children }: { children: ReactNode }): ReactNode {
  return <p>{children}</p>
}
