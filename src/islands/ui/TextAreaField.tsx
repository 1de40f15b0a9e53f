import type { ComponentProps, ReactNode } from 'react'
import { Field, type FieldText } from './Field'

interface TextAreaFieldProps extends FieldText, Omit<ComponentProps<'textarea'>, 'onChange'> {
  onChange: (value: string) => void
}

export function TextAreaField(props: TextAreaFieldProps): ReactNode {
  const { label, hint, hintTone, onChange, className = '', ...textArea } = props
  return (
    <Field label={label} hint={hint} hintTone={hintTone}>
      {control => (
        <textarea
          className={`input resize-y ${className}`}
          onChange={event => onChange(event.target.value)}
          {...control}
          {...textArea}
        />
      )}
    </Field>
  )
}
