import { useStore } from '@nanostores/react'
import { X } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { $teamsText } from '../../i18n/messages/teams'
import type { TeamStats } from '../../shared/api/teams'
import { $route, setSearch } from '../../stores/core/router'
import { $userId } from '../../stores/core/token'
import { COMPARED_MAX, comparedMembers } from '../../stores/teams/figures'
import { IconButton } from '../ui/Button'
import { Card } from '../ui/Card'
import { ChartLegend } from '../ui/ChartLegend'
import { colorsFor } from '../ui/colors'
import { Select } from '../ui/SelectField'
import { $memberColors } from './member-colors'
import { MemberSheet } from './MemberSheet'
import { TeamChart } from './TeamChart'

export function Compare({ stats }: { stats: TeamStats }): ReactNode {
  const text = useStore($teamsText)
  const named = useStore($route)?.search.members
  const viewerId = useStore($userId)
  const usualColor = useStore($memberColors)
  const [compared, lines] = useMemo(() => {
    const members = comparedMembers(stats.members, named, viewerId)
    const names = members.map(member => member.username)
    // In a large team two members can have one colour, which their lines must not.
    const colorOf = new Set(names.map(usualColor)).size === names.length ? usualColor : colorsFor(names)
    const drawn = members.map(member => ({
      title: member.username,
      color: colorOf(member.username),
      durationsMs: member.durations,
    }))
    return [{ ...stats, members }, drawn] as const
  }, [stats, named, viewerId, usualColor])

  const ids = compared.members.map(member => member.id)
  const others = new Map(
    stats.members.filter(({ id }) => !ids.includes(id)).map(({ id, username }) => [id, username]),
  )
  const compare = (chosen: string[]): void => setSearch({ members: chosen.join('-') })
  const adder = others.size > 0 && ids.length < COMPARED_MAX && (
    <Select
      aria-label={text.addMember}
      choices={['', ...others.keys()]}
      labelOf={id => others.get(id) ?? text.addMember}
      value=""
      onChange={id => compare([...ids, id])}
    />
  )
  return (
    <>
      <Card title={text.sideBySide} aside={adder}>
        <TeamChart stats={compared} lines={lines} />
        <ChartLegend
          type="line"
          entries={lines}
          className="mt-2 flex flex-wrap justify-center gap-x-5 gap-y-1"
        />
      </Card>
      <div className={`grid grid-cols-1 gap-4 md:grid-cols-2 ${ids.length === 3 ? 'xl:grid-cols-3' : ''}`}>
        {compared.members.map(member => (
          <Card
            key={member.id}
            title={member.username}
            className="wrap-anywhere [&_h2]:flex-1"
            aside={
              ids.length > 1 && (
                <IconButton
                  icon={X}
                  label={text.stopComparing({ username: member.username })}
                  className="-m-2"
                  onClick={() => compare(ids.filter(id => id !== member.id))}
                />
              )
            }
          >
            <MemberSheet member={member} />
          </Card>
        ))}
      </div>
    </>
  )
}
