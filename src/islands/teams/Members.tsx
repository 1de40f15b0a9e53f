import { useStore } from '@nanostores/react'
import { Crown, LogOut, Trash2, UserMinus } from 'lucide-react'
import type { ReactNode } from 'react'
import { $teamsText } from '../../i18n/messages/teams'
import type { Team, TeamSummary } from '../../shared/api/teams'
import { $userId } from '../../stores/core/token'
import {
  deleteTeam,
  handingOver,
  handOver,
  leaveTeam,
  removeMember,
  renameTeam,
  renaming,
} from '../../stores/teams/admin'
import { Avatar } from '../ui/Avatar'
import { Badge } from '../ui/Badge'
import { Button, IconButton } from '../ui/Button'
import { Card } from '../ui/Card'
import { ConflictNotice } from '../ui/ConflictNotice'
import { Notice } from '../ui/Notice'
import { useShowMore } from '../ui/use-show-more'
import { useVersionedForm } from '../ui/use-versioned-form'
import { FullNotice } from './FullNotice'
import { Invite } from './Invite'
import { NameForm } from './NameForm'

export function Members({ team }: { team: Team }): ReactNode {
  const text = useStore($teamsText)
  const handOverError = useStore(handingOver.$error)
  const { limit, button } = useShowMore(team.size, 25)
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
      <Card title={text.members} aside={text.size(team.size)}>
        {handOverError?.failure.code === 'plan_required' && (
          <div className="mb-4">
            <FullNotice>{text.fullForHeir}</FullNotice>
          </div>
        )}
        {team.members.some(member => member.isOwner && member.isSuspended) && (
          <div className="mb-4">
            <Notice tone="warn">{text.ownerSuspended}</Notice>
          </div>
        )}
        <ul className="divide-y divide-line">
          {team.members.slice(0, limit).map(member => (
            <Member key={member.id} member={member} canManage={team.isOwner && !member.isOwner} />
          ))}
        </ul>
        {button}
      </Card>
      {team.isOwner ? (
        <div className="grid grid-cols-1 gap-4">
          <Invite team={team} />
          <Card title={text.settings}>
            <RenameForm team={team} />
            <p className="mt-4 text-xs text-muted">{text.ownerLeaves}</p>
          </Card>
        </div>
      ) : (
        <Card title={text.membership}>
          <p className="mb-4 text-sm text-muted">{text.leaveHint}</p>
          <Button variant="danger" icon={LogOut} className="self-start" onClick={() => void leaveTeam(team)}>
            {text.leave}
          </Button>
        </Card>
      )}
    </div>
  )
}

function RenameForm({ team }: { team: Team }): ReactNode {
  const text = useStore($teamsText)
  const [{ name }, form] = useVersionedForm<TeamSummary, { name: string }>(team, saved => ({
    name: saved.name,
  }))
  return (
    <NameForm
      form={renaming}
      name={name}
      onChange={typed => form.$form.set({ name: typed })}
      action={text.rename}
      onSubmit={() => renameTeam(form)}
      notice={<ConflictNotice of={form} describe={(_name, newer) => [text.teamName, newer.name]} />}
    >
      <Button variant="danger" icon={Trash2} className="mr-auto" onClick={() => void deleteTeam(team)}>
        {text.deleteTeam}
      </Button>
    </NameForm>
  )
}

function Member({ member, canManage }: { member: Team['members'][number]; canManage: boolean }): ReactNode {
  const text = useStore($teamsText)
  const isViewer = useStore($userId) === member.id
  const { username } = member
  return (
    <li className="flex min-h-14 items-center gap-2 text-sm">
      <Avatar username={username} />
      <span className="mr-auto ml-1 truncate font-medium">{username}</span>
      {isViewer && <Badge>{text.you}</Badge>}
      {member.isOwner && <Badge tone="accent">{text.owner}</Badge>}
      {member.isSuspended && <Badge tone="warn">{text.suspended}</Badge>}
      {canManage && (
        <>
          {!member.isSuspended && (
            <IconButton
              icon={Crown}
              label={text.handOverTo({ username })}
              onClick={() => void handOver(member)}
            />
          )}
          <IconButton
            icon={UserMinus}
            label={text.removeUser({ username })}
            onClick={() => void removeMember(member)}
          />
        </>
      )}
    </li>
  )
}
