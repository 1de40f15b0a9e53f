import { ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'
import { Field, type FieldText } from './Field'

interface SelectFieldProps<Value extends string> extends FieldText {
  choices: readonly Value[]
  labelOf: (value: Value) => string
  value: Value
  onChange: (value: Value) => void
}

export function SelectField<Value extends string>(props: SelectFieldProps<Value>): ReactNode {
  const { choices, labelOf, value, onChange, ...text } = props
  return (
    <Field {...text}>
      {control => (
        <div className="relative">
          <select
            className="input cursor-pointer appearance-none truncate pr-9"
            value={value}
            onChange={event => onChange(event.target.value as Value)}
            {...control}
          >
            {choices.map(choice => (
              <option key={choice} value={choice}>
                {labelOf(choice)}
              </option>
            ))}
          </select>
          <ChevronDown className="pointer-events-none absolute inset-y-0 right-3 my-auto text-muted" />
        </div>
      )}
    </Field>
  )
}
