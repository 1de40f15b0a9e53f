import { type ReactNode, useId } from 'react'

interface CardProps {
  title: string
  /** Shown opposite the title: a figure, or a control. */
  aside?: ReactNode
  className?: string
  children: ReactNode
}

export function Card({ title, aside, className = '', children }: CardProps): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className={`card flex flex-col p-4 sm:p-5 ${className}`}>
      <div className="mb-4 flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <h2 id={id} className="text-[0.9375rem] font-semibold">
          {title}
        </h2>
        {aside && <div className="text-sm text-muted">{aside}</div>}
      </div>
      {children}
    </section>
  )
}

/** What a card says when it has nothing to show. */
export function CardNote({ children }: { children: ReactNode }): ReactNode {
  return <p className="grid flex-1 place-content-center py-8 text-center text-sm text-muted">{children}</p>
}
