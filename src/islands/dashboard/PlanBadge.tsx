import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import type { PlanType } from '../../shared/choices'
import { valueOf } from '../../stores/remote'
import { $subscription } from '../../stores/subscription'
import { Badge } from '../ui/Badge'
import type { Tone } from '../ui/tones'

const PLAN_TONES: Record<PlanType, Tone> = { FREE: 'plain', BASIC: 'info', PRO: 'accent', ENTERPRISE: 'warn' }

export function PlanBadge(): ReactNode {
  const text = useStore($dashboardText)
  const plan = valueOf(useStore($subscription))?.subscriptionType
  if (!plan) return null
  return (
    <Badge tone={PLAN_TONES[plan]} title={text.plan({ plan })}>
      {plan}
    </Badge>
  )
}
