import { useStore } from '@nanostores/react'
import { type ReactNode, useMemo } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $teamsText } from '../../i18n/messages/teams'
import type { TeamStats } from '../../shared/api/teams'
import { sumOf } from '../../shared/sum'
import { $formats } from '../../stores/core/formats'
import { toSearchParams } from '../../stores/core/search-params'
import { pointsOf, rangeOfPoint } from '../../stores/teams/figures'
import { teamPath } from '../../stores/teams/teams'
import { CardNote } from '../ui/Card'
import { NEUTRAL } from '../ui/colors'
import { type Stack, StackedChart } from '../ui/StackedChart'
import { $memberColors } from './member-colors'

const NAMED_MAX = 6

/** The team's time, stacked by member. A bar opens the team's report of its days. */
export function MemberBars({ teamId, stats }: { teamId: string; stats: TeamStats }): ReactNode {
  const text = useStore($teamsText)
  const common = useStore($commonText)
  const formats = useStore($formats)
  const colorOf = useStore($memberColors)
  const points = useMemo(
    () =>
      pointsOf(stats, formats).map((point, index) => ({
        ...point,
        href: `${teamPath(teamId)}?${toSearchParams({ tab: 'report', ...rangeOfPoint(stats, index) }).toString()}`,
        hrefLabel: text.openInReport,
      })),
    [teamId, stats, formats, text],
  )
  const stacks = useMemo((): Stack[] => {
    const active = stats.members.filter(member => member.duration > 0)
    const named = active.slice(0, NAMED_MAX).map(({ id, username, durations }) => ({
      value: id,
      title: username,
      color: colorOf(username),
      durationsMs: durations,
    }))
    const rest = active.slice(NAMED_MAX)
    if (rest.length === 0) return named
    const durationsMs = stats.dates.map((_date, index) => sumOf(rest, member => member.durations[index] ?? 0))
    return [...named, { title: common.others(rest.length), color: NEUTRAL, durationsMs }]
  }, [stats, colorOf, common])

  if (stacks.length === 0) return <CardNote>{text.quiet}</CardNote>
  return <StackedChart points={points} stacks={stacks} pointHeading={text[stats.unit]} height={240} />
}
