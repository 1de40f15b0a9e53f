import { useStore } from '@nanostores/react'
import type { ComponentProps, ReactNode } from 'react'
import { valueOf } from '../../stores/core/remote'
import { $today } from '../../stores/stats/today'
import { LiveBanner } from '../stats/LiveBanner'

/** Stats and live updates name no branch or ticket, so this banner takes them from the dashboard's session. */
export function ProjectLiveBanner({ live, ...props }: ComponentProps<typeof LiveBanner>): ReactNode {
  const named = valueOf(useStore($today))?.liveSession
  const subject = named?.project === live.project ? { branch: named.branch, ticket: named.ticket } : {}
  return <LiveBanner live={{ ...live, ...subject }} {...props} />
}
