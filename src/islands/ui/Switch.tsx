import { type ReactNode, useId } from 'react'

interface SwitchProps {
  label: string
  description?: string
  isOn: boolean
  onChange: (isOn: boolean) => void
  disabled?: boolean
}

export function Switch({ label, description, isOn, onChange, disabled }: SwitchProps): ReactNode {
  const id = useId()
  return (
    <div className="flex items-center justify-between gap-6">
      <div className="min-w-0">
        <label htmlFor={id} className="text-sm font-medium">
          {label}
        </label>
        <p id={`${id}-description`} className="text-sm text-muted">
          {description}
        </p>
      </div>
      <button
        id={id}
        type="button"
        role="switch"
        aria-checked={isOn}
        aria-describedby={`${id}-description`}
        disabled={disabled}
        onClick={() => onChange(!isOn)}
        className="group h-6 w-11 shrink-0 cursor-pointer rounded-full bg-line-strong p-0.5 transition-colors disabled:cursor-not-allowed disabled:opacity-50 aria-checked:bg-accent"
      >
        <span className="block size-5 rounded-full bg-white shadow-sm transition-transform group-aria-checked:translate-x-5" />
      </button>
    </div>
  )
}
