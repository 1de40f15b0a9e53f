import { useStore } from '@nanostores/react'
import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import { $agentsText } from '../../i18n/messages/agents'
import { $categoryText } from '../../i18n/messages/categories'
import type { AgentStats } from '../../shared/api/agents'
import type { Stats } from '../../shared/api/stats'
import { APP_ROUTES } from '../../shared/routes'
import { $formats } from '../../stores/core/formats'
import { valueOf } from '../../stores/core/remote'
import { countingOf } from '../../stores/settings/counting'
import { $settings } from '../../stores/settings/settings'

const AI_CATEGORY = 'ai coding'

/** Says how the user's setting and their agents' habits shape their own time. */
export function AgentTimeNotes({ stats }: { stats: AgentStats }): ReactNode {
  const text = useStore($agentsText)
  const { countAiActivity = true } = valueOf(useStore($settings)) ?? {}
  const counting = countingOf({ agentTime: stats.agentTime, countAiActivity })
  return (
    <>
      <Note>
        {text[`${counting}Note`]}{' '}
        <a href={`${APP_ROUTES.settings}?tab=counting`} className="link">
          {text.changeCounting}
        </a>
      </Note>
      {counting === 'separate' && stats.sessionsWithoutPrompts > 0 && (
        <Note>{text.withoutPrompts(stats.sessionsWithoutPrompts)}</Note>
      )}
    </>
  )
}

/**
 * The category cannot tell an old plugin's agent from relabelled typing, so the note names both. On a shared
 * timeline every agent counts as the user, and a newer plugin would change nothing.
 */
export function OwnAiTimeNote({ stats }: { stats: Stats }): ReactNode {
  const text = useStore($agentsText)
  const formats = useStore($formats)
  const category = useStore($categoryText)[AI_CATEGORY] ?? AI_CATEGORY
  const ms = stats.categoryStats[AI_CATEGORY]?.duration ?? 0
  const isShared = valueOf(useStore($settings))?.agentTime === 'shared'
  const explain = isShared ? text.sharedAiTime : text.ownAiTime
  return ms > 0 && <Note>{explain({ time: formats.duration(ms), category })}</Note>
}

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="flex gap-2 text-xs/5 text-muted">
      <Info className="mt-0.75 size-3.5" />
      <span className="max-w-4xl">{children}</span>
    </p>
  )
}
