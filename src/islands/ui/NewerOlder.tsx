import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from './Button'

interface NewerOlderProps {
  list: { page: number; limit: number; total: number }
  labels: { newer: string; older: string }
  onChange: (page: number) => void
}

/** Pages a list that is newest first. The buttons are never `disabled`, which would drop the focus at either end. */
export function NewerOlder({ list: { page, limit, total }, labels, onChange }: NewerOlderProps): ReactNode {
  const pages = Math.max(Math.ceil(total / limit), 1)
  if (page === 1 && pages === 1) return null
  const step = (wanted: number, isAtEnd: boolean): object => ({
    'aria-disabled': isAtEnd,
    className: 'aria-disabled:cursor-default aria-disabled:opacity-40',
    onClick: () => isAtEnd || onChange(Math.min(wanted, pages)),
  })
  return (
    <div className="mt-2 flex items-center justify-center gap-2 text-sm text-muted tabular-nums">
      <IconButton icon={ChevronLeft} label={labels.newer} {...step(page - 1, page === 1)} />
      <span role="status">
        {page} / {pages}
      </span>
      <IconButton icon={ChevronRight} label={labels.older} {...step(page + 1, page >= pages)} />
    </div>
  )
}
