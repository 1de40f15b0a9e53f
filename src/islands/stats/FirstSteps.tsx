import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { valueOf } from '../../stores/core/remote'
import { $today } from '../../stores/stats/today'
import { HeartbeatStatus } from '../heartbeats/HeartbeatStatus'
import { SetupSteps } from '../heartbeats/SetupSteps'
import { VisibilityCard } from '../heartbeats/VisibilityCard'

/** What a new account sees. The steps go when the first heartbeat lands. */
export function FirstSteps(): ReactNode {
  const isNew = valueOf(useStore($today))?.lastHeartbeatAt === null
  return (
    <>
      <HeartbeatStatus />
      {isNew && <SetupSteps />}
      <VisibilityCard />
    </>
  )
}
