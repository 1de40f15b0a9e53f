import { useStore } from '@nanostores/react'
import { Info } from 'lucide-react'
import type { ReactNode } from 'react'
import { $transferText } from '../../i18n/messages/transfer'
import type { Import } from '../../shared/api/imports'
import { $formats } from '../../stores/core/formats'
import { Notice } from '../ui/Notice'

/** What an import from a server brought besides heartbeats, and what it may have missed. */
export function ImportNotes({ adopted, searchedFrom }: Pick<Import, 'adopted' | 'searchedFrom'>): ReactNode {
  const text = useStore($transferText)
  const { number, day } = useStore($formats)
  const { merges = 0, aliases = 0, labels = 0, skipped = 0, isComplete = true } = adopted ?? {}
  const lines = [
    merges + aliases + labels > 0 &&
      text.namesAdopted({ merges: number(merges), aliases: number(aliases), labels: number(labels) }),
    skipped > 0 && text.namesSkipped({ skipped: number(skipped) }),
    !isComplete && text.namesIncomplete,
    searchedFrom !== null && text.searchedFrom({ date: day(searchedFrom) }),
  ].filter(line => line !== false)
  if (lines.length === 0) return null
  return (
    <Notice tone="info" icon={Info}>
      {lines.join(' ')}
    </Notice>
  )
}
