import { useStore } from '@nanostores/react'
import { Clock, Gauge, PenLine, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { $teamProjectsText } from '../../i18n/messages/team-projects'
import { $teamsText } from '../../i18n/messages/teams'
import type { MemberTime, Team, TeamStats } from '../../shared/api/teams'
import { sumOf } from '../../shared/sum'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { valueOf } from '../../stores/core/remote'
import { $userId } from '../../stores/core/token'
import { combineByName, type CombinedTime, splitProjects, toBreakdown } from '../../stores/teams/figures'
import { $teamProjects } from '../../stores/teams/projects'
import { Badge } from '../ui/Badge'
import { BreakdownList } from '../ui/BreakdownList'
import { Card, CardNote } from '../ui/Card'
import { languageColor } from '../ui/colors'
import { StatCard, StatRow } from '../ui/StatCard'
import { TONES } from '../ui/tones'
import { useShowMore } from '../ui/use-show-more'
import { $memberColors } from './member-colors'
import { MemberBars } from './MemberBars'
import { MemberGrid } from './MemberGrid'
import { TeamProjects } from './TeamProjects'
import { Workers } from './Workers'

const PODIUM = [TONES.warn, TONES.accent, TONES.info]

interface OverviewProps {
  team: Team
  stats: TeamStats
  /** Opens the user's choice of what to share. */
  onChoose: () => void
}

export function Overview({ team, stats, onChoose }: OverviewProps): ReactNode {
  const text = useStore($teamsText)
  const { members } = stats
  const { otherProjects } = useStore($teamProjectsText)
  const { own, others } = splitProjects(members, valueOf(useStore($teamProjects)) ?? [])
  const hasOthers = others.length > 0 || own.length === 0
  const totalMs = sumOf(members, member => member.duration)
  const active = members.filter(member => member.duration > 0).length
  const addedMs = sumOf(members, member => member.addedDuration)
  return (
    <>
      <div
        className={`grid grid-cols-1 gap-4 ${hasOthers ? 'xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]' : ''}`}
      >
        <TeamProjects isOwner={team.isOwner} projects={own} onChoose={onChoose} />
        {hasOthers && (
          <SharedProjects projects={others} title={own.length > 0 ? otherProjects : text.sharedProjects} />
        )}
      </div>
      <StatRow>
        <StatCard label={text.totalTime} icon={Clock} kind="duration" value={totalMs} />
        <StatCard label={text.activeMembers} icon={Users} kind="count" value={active} />
        <StatCard
          label={text.perActiveMember}
          icon={Gauge}
          kind="duration"
          value={Math.round(totalMs / (active || 1))}
        />
        <StatCard label={text.addedByHand} icon={PenLine} kind="duration" value={addedMs} />
      </StatRow>
      <Card title={text.teamTime}>
        <MemberBars teamId={team.id} stats={stats} />
      </Card>
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <Leaderboard members={members} />
        <Languages members={members} />
      </div>
      <MemberGrid stats={stats} />
    </>
  )
}

function Leaderboard({ members }: Pick<TeamStats, 'members'>): ReactNode {
  const text = useStore($teamsText)
  const { limit, button } = useShowMore(members.length, 10)
  return (
    <Card title={text.leaderboard} aside={text.membersOnly}>
      <ol className="grid grid-cols-1 gap-4">
        {members.slice(0, limit).map(member => (
          <Standing key={member.id} member={member} longestMs={members[0]?.duration ?? 0} />
        ))}
      </ol>
      {button}
    </Card>
  )
}

function Standing({ member, longestMs }: { member: MemberTime; longestMs: number }): ReactNode {
  const { id, rank, username, duration, addedDuration, agents } = member
  const text = useStore($teamsText)
  const formats = useStore($formats)
  const isViewer = useStore($userId) === id
  const background = useStore($memberColors)(username)
  const widthOf = (ms: number): string => `${(100 * ms) / (longestMs || 1)}%`
  const medal = (duration > 0 && PODIUM[rank - 1]) || 'text-muted'
  return (
    <li className="flex items-center gap-3 text-sm">
      <span
        className={`grid h-7 min-w-7 place-content-center rounded-full font-semibold tabular-nums ${medal}`}
      >
        {formats.number(rank)}
      </span>
      <div className="grid flex-1 grid-cols-1 gap-1.5">
        <div className="flex items-center gap-2">
          <span className="truncate font-medium">{username}</span>
          {isViewer && <Badge tone="accent">{text.you}</Badge>}
          <data
            value={duration}
            title={formats.exactDuration(duration)}
            className="ml-auto shrink-0 font-semibold tabular-nums"
          >
            {formats.duration(duration)}
          </data>
        </div>
        <div className="flex h-1.5 overflow-hidden rounded-full bg-raised">
          <span style={{ background, width: widthOf(duration - addedDuration) }} />
          <span className="opacity-40" style={{ background, width: widthOf(addedDuration) }} />
        </div>
        {addedDuration > 0 && (
          <p className="text-right text-xs text-muted">
            {text.includesAdded({ time: formats.duration(addedDuration) })}
          </p>
        )}
        {agents && agents.duration > 0 && (
          <p className="text-right text-xs text-muted">
            {text.besideAgents({ time: formats.duration(agents.duration) })}
          </p>
        )}
      </div>
    </li>
  )
}

function Languages({ members }: Pick<TeamStats, 'members'>): ReactNode {
  const text = useStore($teamsText)
  const sharing = members.filter(member => member.languages).length
  return (
    <Card title={text.languages} aside={text.sharedBy({ sharing, size: members.length })}>
      <BreakdownList
        breakdown={toBreakdown(combineByName(members, 'languages'))}
        naming="language"
        colorOf={languageColor}
        emptyText={sharing > 0 ? text.quiet : text.noLanguages}
        isExpandable
      />
    </Card>
  )
}

function SharedProjects({ projects, title }: { projects: CombinedTime[]; title: string }): ReactNode {
  const labels = useStore($labels)
  const text = useStore($teamsText)
  const formats = useStore($formats)
  const { limit, button } = useShowMore(projects.length, 3)
  return (
    <Card title={title}>
      {projects.length === 0 && <CardNote>{text.noSharedProjects}</CardNote>}
      <ul className="divide-y divide-line text-sm">
        {projects.slice(0, limit).map(({ name, duration, members }) => (
          <li key={name} className="py-3 first:pt-0 last:pb-0">
            <div className="mb-2 flex items-center gap-2.5">
              <h3 className="min-w-0 font-medium wrap-anywhere">{labels.name(name)}</h3>
              <span className="ml-auto shrink-0 font-semibold tabular-nums">
                {formats.duration(duration)}
              </span>
            </div>
            <Workers workers={members} />
          </li>
        ))}
      </ul>
      {button}
    </Card>
  )
}
