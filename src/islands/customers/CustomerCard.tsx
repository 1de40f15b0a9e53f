import { useStore } from '@nanostores/react'
import { Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { $customersText } from '../../i18n/messages/customers'
import { $invoicesText } from '../../i18n/messages/invoices'
import type { Balance, BalanceList } from '../../shared/api/customers'
import { $describeCost } from '../../stores/agents/figures'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { $projectColors } from '../../stores/core/project-colors'
import { reportPath } from '../../stores/customers/balances'
import { $invoiceFormats } from '../../stores/invoices/formats'
import { $mayBill, deleteCustomer, editCustomer } from '../../stores/invoices/parties'
import { Button, IconButton } from '../ui/Button'
import { ColorDot } from '../ui/ColorDot'
import { Name } from '../ui/Name'
import { BudgetBar } from './BudgetBar'
import { UnbilledPanel } from './UnbilledPanel'

interface CustomerCardProps {
  balance: Balance
  range: BalanceList['range']
}

export function CustomerCard({ balance, range }: CustomerCardProps): ReactNode {
  const text = useStore($customersText)
  const invoices = useStore($invoicesText)
  const { money } = useStore($invoiceFormats)
  const labels = useStore($labels)
  const colorOf = useStore($projectColors)
  const mayBill = useStore($mayBill)
  const id = useId()
  const { customer, budgetUsed } = balance
  const { name, projects, budget } = customer
  return (
    <article aria-labelledby={id} className="card flex flex-col gap-4 p-4 sm:p-5">
      <div className="flex items-start">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <h2 id={id} className="font-semibold">
            {name}
          </h2>
          <p className="text-sm text-muted">
            {invoices.perHour({ rate: money(customer.hourlyRate, customer.currency) })}
          </p>
        </div>
        <IconButton
          icon={Pencil}
          label={invoices.editNamed({ name })}
          onClick={() => editCustomer(customer)}
        />
        <IconButton
          icon={Trash2}
          label={invoices.deleteNamed({ name })}
          onClick={() => void deleteCustomer(customer)}
        />
      </div>
      {projects.length === 0 ? (
        <div className="flex flex-1 flex-col items-center justify-center gap-3 py-4 text-center text-sm text-muted">
          <p>{text.noProjects}</p>
          <Button onClick={() => editCustomer(customer)}>{text.chooseProjects}</Button>
        </div>
      ) : (
        <>
          <ul aria-label={text.projects} className="flex flex-wrap gap-x-4 gap-y-1 text-sm">
            {projects.map(project => (
              <li key={project} className="flex max-w-full items-center gap-2">
                <ColorDot color={colorOf(project)} />
                <Name className="">{labels.name(project)}</Name>
              </li>
            ))}
          </ul>
          <Month balance={balance} range={range} />
          {budget && <BudgetBar budget={budget} used={budgetUsed ?? 0} />}
          {/* Other terms or projects make another draft, which must not show the last one's figures. */}
          {mayBill && <UnbilledPanel key={JSON.stringify(customer)} customer={customer} />}
        </>
      )}
    </article>
  )
}

function Month({ balance, range }: CustomerCardProps): ReactNode {
  const text = useStore($customersText)
  const formats = useStore($formats)
  const { duration, agents } = balance
  const cost = useStore($describeCost)(agents)
  return (
    <dl className="grid grid-cols-2 gap-4">
      <div>
        <dt className="text-xs text-muted">{text.thisMonth}</dt>
        <dd className="text-lg font-semibold tracking-tight tabular-nums">
          <data value={duration}>{formats.duration(duration)}</data>
        </dd>
        <dd className="text-xs">
          <a href={reportPath(balance, range)} className="link">
            {text.report}
          </a>
        </dd>
      </div>
      <div>
        <dt className="text-xs text-muted">{text.agentCost}</dt>
        <dd className="text-lg font-semibold tracking-tight tabular-nums">{cost.shown}</dd>
        {cost.notes.map(note => (
          <dd key={note} className="text-xs text-muted">
            {note}
          </dd>
        ))}
      </div>
    </dl>
  )
}
