import type { ReactNode } from 'react'

interface FormProps {
  onSubmit: () => unknown
  className?: string
  children: ReactNode
}

/** Stores and the server do the checking, so that its messages are ours and translated. */
export function Form({ onSubmit, className = 'grid gap-4', children }: FormProps): ReactNode {
  return (
    <form
      noValidate
      className={className}
      onSubmit={event => {
        event.preventDefault()
        onSubmit()
      }}
    >
      {children}
    </form>
  )
}
