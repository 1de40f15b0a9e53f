import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $invoicesText } from '../../i18n/messages/invoices'
import type { Member } from '../../shared/api/invoice-figures'
import type { VersionedForm } from '../../stores/core/versions'
import type { Values } from '../../stores/invoices/form'
import { ConflictNotice } from '../ui/ConflictNotice'

/** A field's name, without `customer.`, is also the key of its label. */
export function NewerValues({
  of,
  members = [],
}: {
  of: VersionedForm<Values>
  members?: Member[]
}): ReactNode {
  const text = useStore($invoicesText)
  const common = useStore($commonText)
  function describe(field: string, newer: Values): [string, string] {
    const value = newer[field] ?? ''
    switch (field) {
      case 'projects':
        return [text.projects, (JSON.parse(value) as string[]).join(', ')]
      case 'extras':
        return [text.otherLines, (JSON.parse(value) as string[][]).map(line => line.join(' · ')).join('\n')]
      case 'rates': {
        const rates = JSON.parse(value) as Values
        const set = members.flatMap(({ id, username }) => (rates[id] ? `${username} · ${rates[id]}` : []))
        return [text.memberRates, set.join('\n')]
      }
      case 'groupBy':
        return [text.groupBy, value === 'ticket' ? text.byTicket : text.byProject]
      case 'exchangeRate':
        return [text.exchangeRate({ currency: newer.currency ?? '' }), value]
      case 'includeAgentHours':
      case 'includeAgentCost':
        return [text[field], value ? common.on : common.off]
      default:
        return [text[field.replace('customer.', '') as 'name'], value]
    }
  }
  return <ConflictNotice of={of} describe={describe} />
}
