import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $customersText } from '../../i18n/messages/customers'
import { budgetMs, markReached } from '../../shared/budgets'
import { groupBy } from '../../shared/group-by'
import { APP_ROUTES } from '../../shared/routes'
import { sumOf } from '../../shared/sum'
import { valueOf } from '../../stores/core/remote'
import { $owed, type Owed } from '../../stores/customers/all-unbilled'
import { $balances } from '../../stores/customers/balances'
import { $invoiceFormats } from '../../stores/invoices/formats'
import { Card } from '../ui/Card'
import { Name } from '../ui/Name'
import { RemoteView } from '../ui/RemoteView'
import { BudgetBar } from './BudgetBar'

const LISTED = { budgets: 2, owed: 4 }

/** Each card appears only while it has something to say. */
export function CustomerCards(): ReactNode {
  return (
    <>
      <BudgetsCard />
      <UnbilledCard />
    </>
  )
}

function BudgetsCard(): ReactNode {
  const text = useStore($customersText)
  const state = useStore($balances)
  const low = (valueOf(state)?.balances ?? [])
    .flatMap(({ customer: { id, name, budget }, budgetUsed: used }) =>
      budget && used !== null && markReached(budget, used) ? [{ id, name, budget, used }] : [],
    )
    .sort((a, b) => b.used / budgetMs(b.budget) - a.used / budgetMs(a.budget))
  if (low.length === 0 && state.status !== 'failed') return null
  return (
    <Card title={text.budgets} aside={<ViewAll />}>
      <RemoteView store={$balances} failedText={text.loadFailed}>
        {() => (
          <ul className="grid grid-cols-1 gap-4 text-sm">
            {low.slice(0, LISTED.budgets).map(({ id, name, budget, used }) => (
              <li key={id}>
                <Name>{name}</Name>
                <BudgetBar budget={budget} used={used} />
              </li>
            ))}
            <Others count={low.length - LISTED.budgets} />
          </ul>
        )}
      </RemoteView>
    </Card>
  )
}

function UnbilledCard(): ReactNode {
  const text = useStore($customersText)
  const state = useStore($owed)
  if (!valueOf(state)?.length && state.status !== 'failed') return null
  return (
    <Card title={text.unbilled} aside={<ViewAll />}>
      <RemoteView store={$owed} failedText={text.unbilledFailed}>
        {owed => <Amounts owed={owed} />}
      </RemoteView>
    </Card>
  )
}

function Amounts({ owed }: { owed: Owed[] }): ReactNode {
  const text = useStore($customersText)
  const { money, quantity } = useStore($invoiceFormats)
  const hours = quantity(sumOf(owed, each => each.hours))
  return (
    <div className="flex flex-wrap items-start gap-x-10 gap-y-2">
      <div className="grow basis-48">
        <p className="-mt-1 flex flex-wrap gap-x-4 text-2xl font-semibold tracking-tight tabular-nums">
          {[...groupBy(owed, each => each.currency)].map(([currency, amounts]) => (
            <span key={currency}>
              {money(
                sumOf(amounts, each => each.subtotal),
                currency,
              )}
            </span>
          ))}
        </p>
        <p className="text-xs text-muted">
          {text.hours({ hours })} · {text.beforeTax}
        </p>
      </div>
      <ul className="grid min-w-0 grow basis-64 grid-cols-1 divide-y divide-line text-sm *:py-2 *:first:pt-0 *:last:pb-0">
        {owed.slice(0, LISTED.owed).map(({ id, name, subtotal, currency }) => (
          <li key={id} className="flex justify-between gap-3">
            <Name className="">{name}</Name>{' '}
            <span className="shrink-0 tabular-nums">{money(subtotal, currency)}</span>
          </li>
        ))}
        <Others count={owed.length - LISTED.owed} />
      </ul>
    </div>
  )
}

function Others({ count }: { count: number }): ReactNode {
  const text = useStore($commonText)
  return count > 0 && <li className="text-muted">{text.others(count)}</li>
}

function ViewAll(): ReactNode {
  return (
    <a href={APP_ROUTES.customers} className="link">
      {useStore($customersText).viewAll}
    </a>
  )
}
