import { useStore } from '@nanostores/react'
import { ArrowRight, Plus, Undo2 } from 'lucide-react'
import { type ReactNode, type RefObject, useId, useRef, useState } from 'react'
import { $aliasesText } from '../../i18n/messages/aliases'
import { ALIAS_KINDS } from '../../shared/aliases'
import type { Alias } from '../../shared/api/aliases'
import { NAME_MAX } from '../../shared/limits'
import {
  $aliases,
  $aliasKind,
  $namesWithTime,
  addAlias,
  addingAlias,
  chooseAliasKind,
  undoAlias,
} from '../../stores/aliases/aliases'
import { causeOf } from '../../stores/core/feedback'
import { $labels } from '../../stores/core/labels'
import { isSameName } from '../../stores/core/names'
import { valueOf } from '../../stores/core/remote'
import { Badge } from '../ui/Badge'
import { Button } from '../ui/Button'
import { TextField } from '../ui/Field'
import { Form } from '../ui/Form'
import { RemoteView } from '../ui/RemoteView'
import { SelectField } from '../ui/SelectField'
import { SettingsCard } from '../ui/SettingsCard'

export function AliasesCard(): ReactNode {
  const text = useStore($aliasesText)
  const fromField = useRef<HTMLInputElement>(null)

  async function undo(alias: Alias): Promise<void> {
    // The row with the focused button goes, so the focus must be moved.
    if (await undoAlias(alias)) fromField.current?.focus()
  }
  return (
    <SettingsCard title={text.title} intro={text.intro}>
      <NewAlias fromField={fromField} />
      <RemoteView store={$aliases} failedText={text.loadFailed}>
        {aliases =>
          aliases.length === 0 ? (
            <p className="border-t border-line pt-4 text-sm text-muted">{text.none}</p>
          ) : (
            <ul>
              {ALIAS_KINDS.flatMap(kind => aliases.filter(alias => alias.kind === kind)).map(alias => (
                <AliasRow key={alias.id} alias={alias} onUndo={() => void undo(alias)} />
              ))}
            </ul>
          )
        }
      </RemoteView>
    </SettingsCard>
  )
}

function NewAlias({ fromField }: { fromField: RefObject<HTMLInputElement | null> }): ReactNode {
  const text = useStore($aliasesText)
  const kind = useStore($aliasKind)
  const names = valueOf(useStore($namesWithTime)) ?? []
  const isBusy = useStore(addingAlias.$isBusy)
  const error = useStore(addingAlias.$error)
  const [typed, setTyped] = useState({ from: '', into: '' })
  const listId = useId()

  async function add(): Promise<void> {
    if (!(await addAlias(typed.from, typed.into))) return
    // The target stays, because several names often go into one.
    setTyped({ ...typed, from: '' })
    fromField.current?.focus()
  }
  return (
    <Form onSubmit={add} className="grid grid-cols-1 gap-3">
      <div className="grid grid-cols-1 items-end gap-4 sm:grid-cols-2 lg:grid-cols-[9rem_1fr_1fr_auto]">
        <SelectField
          label={text.kind}
          choices={ALIAS_KINDS}
          labelOf={each => text[each]}
          value={kind}
          onChange={chooseAliasKind}
        />
        {(['from', 'into'] as const).map(field => (
          <TextField
            key={field}
            ref={field === 'from' ? fromField : undefined}
            label={text[field]}
            hintTone={error?.failure.field === field ? 'bad' : 'plain'}
            list={listId}
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            maxLength={NAME_MAX}
            value={typed[field]}
            onChange={value => {
              setTyped({ ...typed, [field]: value })
              addingAlias.$error.set(null)
            }}
          />
        ))}
        <Button
          type="submit"
          className="h-10"
          icon={Plus}
          isBusy={isBusy}
          disabled={!typed.from.trim() || !typed.into.trim()}
        >
          {text.add}
        </Button>
      </div>
      <datalist id={listId}>
        {names.map(name => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <p aria-live="polite" className={`text-xs ${error ? 'text-bad' : 'text-muted'}`}>
        {error ? causeOf(error) : text[`${kind}Hint`]}
      </p>
    </Form>
  )
}

function AliasRow({ alias, onUndo }: { alias: Alias; onUndo: () => void }): ReactNode {
  const text = useStore($aliasesText)
  const labels = useStore($labels)
  const label = alias.kind === 'language' ? labels.language : labels.name
  return (
    <li className="flex items-center gap-x-3 border-t border-line py-2 text-sm">
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">
        <Badge>{text[alias.kind]}</Badge>
        <span>{label(alias.from)}</span>
        <span className="flex items-center gap-x-2">
          <ArrowRight
            role="img"
            aria-hidden={false}
            aria-label={text.shownAs}
            className="shrink-0 text-muted"
          />
          <span className="font-medium">{label(alias.shownAs)}</span>
        </span>
        {!isSameName(alias.into, alias.shownAs) && (
          <span className="text-muted">{text.through({ name: label(alias.into) })}</span>
        )}
      </div>
      <Button variant="ghost" icon={Undo2} aria-label={text.undoOf({ from: alias.from })} onClick={onUndo}>
        {text.undo}
      </Button>
    </li>
  )
}
