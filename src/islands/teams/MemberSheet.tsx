import { useStore } from '@nanostores/react'
import { EyeOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { $teamsText } from '../../i18n/messages/teams'
import type { MemberTime, NamedTime } from '../../shared/api/teams'
import { ticketLabel } from '../../shared/tickets'
import { $formats } from '../../stores/core/formats'
import { $projectColors } from '../../stores/core/project-colors'
import { toBreakdown } from '../../stores/teams/figures'
import { BreakdownList } from '../ui/BreakdownList'
import { type ColorOf, colorsFor, languageColor } from '../ui/colors'

/** Everything that a member shares with a team. Used by the sharing preview and the comparison. */
export function MemberSheet({
  member,
  tickets = [],
}: {
  member: MemberTime
  tickets?: NamedTime[]
}): ReactNode {
  const { duration, addedDuration, activeDays, languages, projects, agents } = member
  const text = useStore($teamsText)
  const formats = useStore($formats)
  const figures = [
    [text.totalTime, formats.duration(duration)],
    [text.activeDays, formats.number(activeDays)],
    [text.perActiveDay, formats.duration(duration / (activeDays || 1))],
    [text.addedByHand, formats.duration(addedDuration)],
  ]
  const projectColor = useStore($projectColors)
  return (
    <div className="@container grid grid-cols-1 content-start gap-4">
      <dl className="grid grid-cols-2 gap-3 @md:grid-cols-4">
        {figures.map(([label, value]) => (
          <div key={label} className="flex flex-col justify-between">
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="font-semibold tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      <Times title={text.sharedProjects} times={projects} colorOf={projectColor} absence={text.noneShared} />
      {tickets.length > 0 && (
        <Times
          title={text.tickets}
          times={tickets.map(time => ({ ...time, name: ticketLabel(time.name) }))}
          colorOf={colorsFor(tickets.map(({ name }) => ticketLabel(name)))}
          absence={text.quiet}
        />
      )}
      <Times
        title={text.languages}
        times={languages ?? []}
        naming="language"
        colorOf={languageColor}
        absence={languages ? text.quiet : text.notShared}
      />
      {agents && (
        <Times
          title={text.agentTotal({ time: formats.duration(agents.duration) })}
          times={agents.projects}
          colorOf={projectColor}
          absence={text.noAgentProjects}
        />
      )}
    </div>
  )
}

interface TimesProps {
  title: string
  times: NamedTime[]
  colorOf: ColorOf
  naming?: 'language'
  absence: string
}

function Times({ title, times, colorOf, naming, absence }: TimesProps): ReactNode {
  return (
    <div role="group" aria-label={title}>
      <h3 className="mb-1.5 text-xs text-muted">{title}</h3>
      {times.length > 0 ? (
        <BreakdownList
          breakdown={toBreakdown(times)}
          colorOf={colorOf}
          naming={naming}
          emptyText={absence}
          limit={4}
          isExpandable
        />
      ) : (
        <p className="flex min-h-9 items-center gap-2.5 rounded-md bg-raised px-2.5 text-sm text-muted">
          <EyeOff />
          {absence}
        </p>
      )}
    </div>
  )
}
