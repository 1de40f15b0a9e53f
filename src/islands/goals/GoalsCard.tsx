import { useStore } from '@nanostores/react'
import { Flame } from 'lucide-react'
import type { ReactNode } from 'react'
import { $goalsText } from '../../i18n/messages/goals'
import type { Goal } from '../../shared/api/goals'
import { APP_ROUTES } from '../../shared/routes'
import { valueOf } from '../../stores/core/remote'
import { $describeGoal } from '../../stores/goals/describe'
import { $goals } from '../../stores/goals/goals'
import { Card } from '../ui/Card'
import { Name } from '../ui/Name'
import { RemoteView } from '../ui/RemoteView'
import { colorOfGoal, GoalRing } from './GoalRing'

const SHOWN = 6
const IN_ONE_COLUMN = 2

/** Renders nothing for a user with no goals. */
export function GoalsCard(): ReactNode {
  const text = useStore($goalsText)
  const state = useStore($goals)
  const count = valueOf(state)?.goals.length ?? 0
  if (count === 0 && state.status !== 'failed') return null
  const link = (
    <a href={APP_ROUTES.goals} className="link">
      {text.all}
    </a>
  )
  return (
    <Card title={text.title} aside={link} className={count > IN_ONE_COLUMN ? 'basis-144!' : ''}>
      <div className="grid gap-4">
        <RemoteView store={$goals} failedText={text.loadFailed}>
          {({ goals }) => (
            <ul className="grid grid-cols-[repeat(auto-fit,minmax(min(17rem,100%),1fr))] gap-x-6 gap-y-3">
              {goals.slice(0, SHOWN).map(goal => (
                <Entry key={goal.id} goal={goal} />
              ))}
            </ul>
          )}
        </RemoteView>
      </div>
    </Card>
  )
}

function Entry({ goal }: { goal: Goal }): ReactNode {
  const text = useStore($goalsText)
  const { title, scope, progress, statusText, streak } = useStore($describeGoal)(goal)
  return (
    <li className="relative flex min-w-0 items-center gap-3">
      <GoalRing goal={goal} className="size-11 text-[0.625rem]" />
      <div className="grid min-w-0 grow text-sm">
        <p className="font-medium">{title}</p>
        <p className="flex flex-wrap gap-x-2 text-xs/4.5 text-muted tabular-nums">
          {progress} <span className={`font-medium ${colorOfGoal(goal)}`}>{statusText}</span>
        </p>
        <p className="flex min-w-0 gap-2 text-xs/4.5 text-muted">
          <span title={text.streak} className="flex shrink-0 items-center gap-0.5">
            <Flame className={`size-3 ${goal.streak > 0 ? 'text-warn' : ''}`} />
            <span className="sr-only">{text.streak} </span>
            {streak}
          </span>{' '}
          <Name className="">{scope}</Name>
        </p>
      </div>
    </li>
  )
}
