import { ChevronDown } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { Field, type FieldText } from './Field'

interface Choices<Value extends string> {
  choices: readonly Value[]
  labelOf: (value: Value) => string
  value: Value
  onChange: (value: Value) => void
}

/** Needs a label: an `aria-label`, or that of a `SelectField`. */
export function Select<Value extends string>(
  props: Choices<Value> & Omit<ComponentProps<'select'>, keyof Choices<Value>>,
): ReactNode {
  const { choices, labelOf, onChange, ...select } = props
  return (
    <div className="relative">
      <select
        className="input cursor-pointer appearance-none truncate pr-9"
        onChange={event => onChange(event.target.value as Value)}
        {...select}
      >
        {choices.map(choice => (
          <option key={choice} value={choice}>
            {labelOf(choice)}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute inset-y-0 right-3 my-auto text-muted" />
    </div>
  )
}

export function SelectField<Value extends string>(props: Choices<Value> & FieldText): ReactNode {
  const { label, hint, hintTone, ...choices } = props
  return (
    <Field label={label} hint={hint} hintTone={hintTone}>
      {control => <Select {...choices} {...control} />}
    </Field>
  )
}
