import { useStore } from '@nanostores/react'
import { Eye, EyeOff } from 'lucide-react'
import { type ComponentProps, type ReactNode, useId, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { IconButton } from './Button'

const HINT_TONES = { plain: 'text-muted', good: 'text-good', bad: 'text-bad' }

export interface FieldText {
  label: string
  hint?: string
  hintTone?: keyof typeof HINT_TONES
}

/** The attributes that tie a control to its label and hint. */
type ControlProps = Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>

/** A label and a hint around any control. */
export function Field(props: FieldText & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const { label, hint, hintTone = 'plain', children } = props
  const id = useId()
  const hintId = hint === undefined ? undefined : `${id}-hint`
  return (
    <div className="grid min-w-0 content-start gap-1.5">
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': hintId, 'aria-invalid': hintTone === 'bad' })}
      {hintId && (
        <p id={hintId} aria-live="polite" className={`text-xs ${HINT_TONES[hintTone]}`}>
          {hint}
        </p>
      )}
    </div>
  )
}

interface TextFieldProps extends FieldText, Omit<ComponentProps<'input'>, 'onChange'> {
  onChange?: (value: string) => void
  /** A button inside the field's end. */
  trailing?: ReactNode
}

export function TextField(props: TextFieldProps): ReactNode {
  const { label, hint, hintTone, onChange, trailing, className = '', ...input } = props
  return (
    <Field label={label} hint={hint} hintTone={hintTone}>
      {control => (
        <div className="relative">
          <input
            className={`input ${trailing ? 'pr-11' : ''} ${className}`}
            onChange={event => onChange?.(event.target.value)}
            {...control}
            {...input}
          />
          {trailing && <div className="absolute inset-y-0 right-0.5 flex items-center">{trailing}</div>}
        </div>
      )}
    </Field>
  )
}

export function PasswordField(props: Omit<TextFieldProps, 'type' | 'trailing'>): ReactNode {
  const text = useStore($commonText)
  const [isShown, setShown] = useState(false)
  const toggle = (
    <IconButton
      icon={isShown ? EyeOff : Eye}
      label={isShown ? text.hidePassword : text.showPassword}
      onClick={() => setShown(!isShown)}
    />
  )
  return <TextField {...props} type={isShown ? 'text' : 'password'} trailing={toggle} />
}
