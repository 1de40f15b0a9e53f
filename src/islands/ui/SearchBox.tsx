import { Search } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

interface SearchBoxProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  /** Its placeholder, and its name for screen readers. */
  label: string
  onChange: (value: string) => void
}

export function SearchBox({ label, onChange, className = '', ...input }: SearchBoxProps): ReactNode {
  return (
    <div className={`relative ${className}`}>
      <Search className="pointer-events-none absolute inset-y-0 left-3 my-auto text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        className="input pl-9"
        onChange={event => onChange(event.target.value)}
        {...input}
      />
    </div>
  )
}
