import { useStore } from '@nanostores/react'
import type { WritableAtom } from 'nanostores'
import { type ReactNode, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $reportTableText } from '../../i18n/messages/report-table'
import { $reportsText } from '../../i18n/messages/reports'
import { REPORT_FILTER_VALUES_MAX, type TableFilter } from '../../shared/report-groups'
import { $formats } from '../../stores/core/formats'
import type { RemoteStore } from '../../stores/core/remote'
import { type FilterChoice, isSameValue, toggleValue } from '../../stores/reports/filter-choices'
import { Button } from '../ui/Button'
import { CardNote } from '../ui/Card'
import { Form } from '../ui/Form'
import { Loading } from '../ui/Loading'
import { Name } from '../ui/Name'
import { RemoteView } from '../ui/RemoteView'
import { SearchBox } from '../ui/SearchBox'
import { SelectField } from '../ui/SelectField'

const LISTED_CHOICES = 100

type Lists<Filter extends TableFilter> = Partial<Record<Filter, string[]>>

interface FilterFormProps<Filter extends TableFilter> {
  filters: readonly Filter[]
  /** The filter whose values are listed. */
  $choosing: WritableAtom<Filter>
  $choices: RemoteStore<{ name: Filter; choices: FilterChoice[] }>
  applied: Lists<Filter>
  nameOf: (name: Filter, value: string) => string
  /** Changes one filter of the draft, for filters that exclude each other. */
  withValues?: (draft: Lists<Filter>, name: Filter, values: string[]) => Lists<Filter>
  onApply: (lists: Lists<Filter>) => void
  onClose: () => void
}

function setValues<Filter extends TableFilter>(
  draft: Lists<Filter>,
  name: Filter,
  values: string[],
): Lists<Filter> {
  return { ...draft, [name]: values }
}

/** Chooses the values of a report's filters, the user's own or a team's. */
export function FilterForm<Filter extends TableFilter>(props: FilterFormProps<Filter>): ReactNode {
  const { filters, $choosing, $choices, applied, nameOf, withValues = setValues, onApply, onClose } = props
  const text = useStore($reportTableText)
  const names = useStore($reportsText)
  const common = useStore($commonText)
  const name = useStore($choosing)
  const [draft, setDraft] = useState(applied)
  const [search, setSearch] = useState('')

  function apply(): void {
    onApply(draft)
    onClose()
  }

  return (
    <Form onSubmit={apply}>
      <div className="grid grid-cols-2 items-end gap-2">
        <SelectField
          label={text.filterBy}
          choices={filters}
          labelOf={each => (draft[each]?.length ? `${names[each]} (${draft[each].length})` : names[each])}
          value={name}
          onChange={each => {
            $choosing.set(each)
            setSearch('')
          }}
        />
        <SearchBox label={text.search} value={search} onChange={setSearch} />
      </div>
      <div role="group" aria-label={names[name]} className="-mx-1 h-72 overflow-y-auto px-1">
        <RemoteView store={$choices} failedText={text.choicesFailed}>
          {loaded =>
            loaded.name === name ? (
              <Choices
                name={name}
                nameOf={value => nameOf(name, value)}
                choices={withApplied(name, loaded.choices, applied[name])}
                chosen={draft[name] ?? []}
                search={search}
                onChange={values => setDraft(withValues(draft, name, values))}
              />
            ) : (
              <Loading />
            )
          }
        </RemoteView>
      </div>
      <p className="text-xs text-muted">{text.filterRule({ max: REPORT_FILTER_VALUES_MAX })}</p>
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>{common.cancel}</Button>
        <Button type="submit" variant="primary">
          {names.apply}
        </Button>
      </div>
    </Form>
  )
}

/** Values that filter the report come first, even those without time in its range, so that they can be unticked. */
function withApplied(name: TableFilter, choices: FilterChoice[], applied: string[] = []): FilterChoice[] {
  const first = applied.map(
    value => choices.find(choice => isSameValue(name, choice.value, value)) ?? { value },
  )
  return [...new Set([...first, ...choices])]
}

interface ChoicesProps {
  name: TableFilter
  nameOf: (value: string) => string
  choices: FilterChoice[]
  chosen: string[]
  search: string
  onChange: (values: string[]) => void
}

function Choices({ name, nameOf, choices, chosen, search, onChange }: ChoicesProps): ReactNode {
  const text = useStore($reportTableText)
  const formats = useStore($formats)
  const found = choices.filter(({ value }) =>
    nameOf(value).toLowerCase().includes(search.trim().toLowerCase()),
  )
  if (found.length === 0) return <CardNote>{text.noChoices}</CardNote>
  return (
    <>
      {found.slice(0, LISTED_CHOICES).map(({ value, duration }) => {
        const isChosen = chosen.some(each => isSameValue(name, each, value))
        return (
          <label
            key={value}
            className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2 text-sm hover:bg-raised"
          >
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-accent"
              checked={isChosen}
              disabled={!isChosen && chosen.length >= REPORT_FILTER_VALUES_MAX}
              onChange={() => onChange(toggleValue(name, chosen, value))}
            />
            <Name className="">{nameOf(value)}</Name>
            {duration !== undefined && (
              <span className="ml-auto shrink-0 text-muted tabular-nums">{formats.duration(duration)}</span>
            )}
          </label>
        )
      })}
      {found.length > LISTED_CHOICES && (
        <p className="p-2 text-xs text-muted">
          {text.moreChoices({ count: formats.number(found.length - LISTED_CHOICES) })}
        </p>
      )}
    </>
  )
}
