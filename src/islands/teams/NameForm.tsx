import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $teamsText } from '../../i18n/messages/teams'
import { TEAM_NAME_MAX } from '../../shared/team-limits'
import type { Action } from '../../stores/core/action'
import type { RequestError } from '../../stores/core/api'
import { explainName } from '../../stores/teams/teams'
import { Button } from '../ui/Button'
import { TextField } from '../ui/Field'
import { Form } from '../ui/Form'

interface NameFormProps {
  form: Action
  /** Describes the field, for a name that is not the team's. */
  field?: { label: string; maxLength: number; explain: (error: RequestError) => string }
  name: string
  onChange: (name: string) => void
  action: string
  onSubmit: (name: string) => unknown
  notice?: ReactNode
  /** Other buttons. */
  children?: ReactNode
}

export function NameForm({
  form,
  field,
  name,
  onChange,
  action,
  onSubmit,
  notice,
  children,
}: NameFormProps): ReactNode {
  const text = useStore($teamsText)
  const error = useStore(form.$error)
  const isBusy = useStore(form.$isBusy)
  const { label = text.teamName, maxLength = TEAM_NAME_MAX, explain = explainName } = field ?? {}
  return (
    <Form onSubmit={() => onSubmit(name)} className="grid gap-2">
      <TextField
        label={label}
        value={name}
        maxLength={maxLength}
        hint={error ? explain(error) : ''}
        hintTone={error ? 'bad' : 'plain'}
        onChange={onChange}
      />
      {notice}
      <div className="flex flex-wrap justify-end gap-2">
        {children}
        <Button type="submit" variant="primary" isBusy={isBusy}>
          {action}
        </Button>
      </div>
    </Form>
  )
}
