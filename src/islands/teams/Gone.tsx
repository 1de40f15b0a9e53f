import { useStore } from '@nanostores/react'
import { Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { $teamsText } from '../../i18n/messages/teams'
import { APP_ROUTES } from '../../shared/routes'
import { EmptyState } from '../ui/EmptyState'
import { TabTitle } from '../ui/Page'

/** The whole screen, in place of a team or an invitation that is not there. */
export function Gone({ title, hint }: { title: string; hint: string }): ReactNode {
  const text = useStore($teamsText)
  return (
    <EmptyState icon={Users} title={title} text={hint} headingLevel={1}>
      <TabTitle title={title} />
      <a href={APP_ROUTES.teams} className="button button-primary">
        {text.yourTeams}
      </a>
    </EmptyState>
  )
}
