import { useStore } from '@nanostores/react'
import { type ReactNode, useState } from 'react'
import { $adminText } from '../../i18n/messages/admin'
import type { AdminUser, WaitingTeam } from '../../shared/api/admin'
import { handOverTeam } from '../../stores/admin/managed-user'
import { Button } from '../ui/Button'
import { Form } from '../ui/Form'
import { Notice } from '../ui/Notice'
import { SelectField } from '../ui/SelectField'

/** The teams that a suspended account owns, each with a way to hand it over. */
export function WaitingTeams({ user }: { user: AdminUser }): ReactNode {
  const text = useStore($adminText)
  if (user.waitingTeams.length === 0) return null
  return (
    <div className="grid grid-cols-1 gap-3 border-t border-line pt-4 wrap-anywhere">
      <Notice tone="warn">{text.waitingTeams}</Notice>
      {user.waitingTeams.map(team => (
        <HandOverForm key={team.id} user={user} team={team} />
      ))}
    </div>
  )
}

function HandOverForm({ user, team }: { user: AdminUser; team: WaitingTeam }): ReactNode {
  const text = useStore($adminText)
  const [heir, setHeir] = useState(team.members[0])
  if (heir === undefined) return <p className="text-sm text-muted">{text.noHeir({ team: team.name })}</p>
  return (
    <Form
      onSubmit={() => handOverTeam(user, team, heir)}
      className="grid grid-cols-[1fr_auto] items-end gap-2"
    >
      <SelectField
        label={text.newOwner({ team: team.name })}
        choices={team.members}
        labelOf={username => username}
        value={heir}
        onChange={setHeir}
      />
      <Button type="submit">{text.handOver}</Button>
    </Form>
  )
}
