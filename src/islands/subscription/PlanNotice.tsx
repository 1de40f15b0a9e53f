import { useStore } from '@nanostores/react'
import { Sparkles } from 'lucide-react'
import type { ReactNode } from 'react'
import { $planNoticeText } from '../../i18n/messages/plan-notice'
import { APP_ROUTES } from '../../shared/routes'
import { Notice } from '../ui/Notice'

interface PlanNoticeProps {
  /** The reason, already translated. */
  children: ReactNode
  /** Of the link, in place of "See plans". */
  label?: string
}

/** Says why a screen is cut short, and links to the plans. */
export function PlanNotice({ children, label }: PlanNoticeProps): ReactNode {
  const text = useStore($planNoticeText)
  const link = (
    <a href={APP_ROUTES.subscription} className="button button-secondary">
      {label ?? text.seePlans}
    </a>
  )
  return (
    <Notice tone="accent" icon={Sparkles} action={link}>
      {children}
    </Notice>
  )
}
