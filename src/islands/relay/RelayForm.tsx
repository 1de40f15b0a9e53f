import { useStore } from '@nanostores/react'
import { Forward } from 'lucide-react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $relayText } from '../../i18n/messages/relay'
import { URL_MAX } from '../../shared/limits'
import {
  $relayForm,
  $relayProblems,
  relayEditing,
  resetRelayForm,
  saveRelay,
  savingRelay,
  typeRelayField,
} from '../../stores/relay/form'
import { Button } from '../ui/Button'
import { ConflictNotice } from '../ui/ConflictNotice'
import { TextField } from '../ui/Field'
import { Form } from '../ui/Form'

/** The key is masked by style, because a browser would fill a password field with this account's password. */
const FIELDS = {
  address: { inputMode: 'url', maxLength: URL_MAX },
  key: { className: '[-webkit-text-security:disc]' },
} as const

export function RelayForm({ isNew }: { isNew: boolean }): ReactNode {
  const text = useStore($relayText)
  const { cancel } = useStore($commonText)
  const form = useStore($relayForm)
  const problems = useStore($relayProblems)
  const isSaving = useStore(savingRelay.$isBusy)
  return (
    <Form onSubmit={saveRelay}>
      <div className="grid gap-4 sm:grid-cols-2">
        {(['address', 'key'] as const).map(name => (
          <TextField
            key={name}
            {...FIELDS[name]}
            label={text[name]}
            hint={problems[name] ?? text[`${name}Hint`]}
            hintTone={problems[name] ? 'bad' : 'plain'}
            value={form[name]}
            onChange={value => typeRelayField(name, value)}
            autoCapitalize="off"
            autoComplete="off"
            spellCheck={false}
          />
        ))}
      </div>
      <ConflictNotice of={relayEditing} describe={(name, newer) => [text[name], newer[name]]} />
      <div className="flex flex-wrap gap-2">
        <Button type="submit" variant="primary" icon={Forward} isBusy={isSaving}>
          {isNew ? text.start : text.save}
        </Button>
        {!isNew && <Button onClick={() => resetRelayForm()}>{cancel}</Button>}
      </div>
    </Form>
  )
}
