import type { AgentSheet } from '../../../src/shared/api/invoice-agents'
import type { Figures, Timesheet } from '../../../src/shared/api/invoice-figures'
import type { DraftForm, InvoiceForm } from '../../../src/shared/api/invoice-form'
import { AMOUNT_MAX, QUANTITY_MAX } from '../../../src/shared/invoice-limits'
import {
  amountOf,
  centsOf,
  convertCents,
  COST_CURRENCY,
  formatMoney,
  hoursOf,
  taxOn,
} from '../../../src/shared/money'
import { sumOf } from '../../../src/shared/sum'
import { nameOfLine, timeLinesOf } from '../../../src/shared/time-lines'
import { agentTotal } from '../../../src/shared/timesheets'
import { invalidInput } from '../../platform/http/errors'

/** Each figure is computed from other printed figures, so that a reader can check the arithmetic. */
export function figuresOf(form: DraftForm, timesheets: Timesheet[], agentSheets: AgentSheet[] = []): Figures {
  const { hourlyRate, memberRates = {}, groupBy, extraItems, discount, taxRate, currency } = form
  const timeItems = timeLinesOf({ groupBy, timesheets }).map((line): Line => {
    const { member, quantity } = line
    return {
      description: nameOfLine(line, 'No ticket'),
      quantity,
      unitPrice: (member && memberRates[member.id]) ?? hourlyRate,
      ...('ticket' in line && { ticket: line.ticket }),
      ...(member && { member }),
    }
  })
  // Agents' lines come last, because programs find the other lines by their position.
  const agentItems = agentItemsOf(form, agentSheets)
  const items = [...timeItems, ...extraItems, ...agentItems].map((item, index) => ({
    ...item,
    id: String(index + 1),
    amount: amountOf(item.quantity, item.unitPrice),
  }))

  const subtotal = sumOf(items, item => item.amount)
  if (subtotal > AMOUNT_MAX) {
    const largest = items.findIndex(({ amount }) => items.every(other => other.amount <= amount))
    const costField = currency === COST_CURRENCY ? 'end' : 'exchangeRate'
    const fields = [
      ...timeItems.map(({ member }) =>
        member && member.id in memberRates ? `memberRates.${member.id}` : 'hourlyRate',
      ),
      ...extraItems.map((_item, index) => `extraItems.${index}.unitPrice`),
      ...agentItems.map(({ agents }) => (agents?.kind === 'hours' ? 'agentHourlyRate' : costField)),
    ]
    throw invalidInput(
      fields[largest] ?? 'hourlyRate',
      `The subtotal must be at most ${formatMoney(AMOUNT_MAX, currency, 'en')}`,
    )
  }
  if (discount > subtotal) {
    throw invalidInput(
      'discount',
      `Discount must be at most the subtotal, ${formatMoney(subtotal, currency, 'en')}`,
    )
  }
  const tax = taxOn(subtotal - discount, taxRate)
  return { items, subtotal, tax, total: subtotal - discount + tax }
}

type Line = Omit<Figures['items'][number], 'id' | 'amount'>

function agentItemsOf(form: InvoiceForm, sheets: AgentSheet[]): Line[] {
  const { agentHourlyRate = 0, currency } = form
  const rate = form.includeAgentCost ? exchangeRateOf(form) : 1
  return sheets.flatMap(sheet => {
    const { project } = sheet
    const lines: Line[] = []
    const hours = hoursOf(agentTotal(sheet, 'duration'))
    if (hours > QUANTITY_MAX) {
      const most = QUANTITY_MAX.toLocaleString('en')
      throw invalidInput('end', `A line can bill at most ${most} agent hours. Choose fewer days`)
    }
    if (hours > 0) {
      const agents = { kind: 'hours', project } as const
      lines.push({
        description: `${project}: agent hours`,
        quantity: hours,
        unitPrice: agentHourlyRate,
        agents,
      })
    }
    if (agentTotal(sheet, 'tokens') + agentTotal(sheet, 'unpricedTokens') > 0) {
      const agents = { kind: 'cost', project } as const
      const unitPrice = convertCents(centsOf(agentTotal(sheet, 'costMicros')), rate, currency)
      lines.push({ description: `${project}: estimated agent cost`, quantity: 1, unitPrice, agents })
    }
    return lines
  })
}

function exchangeRateOf({ currency, exchangeRate }: InvoiceForm): number {
  if (currency === COST_CURRENCY) {
    if ((exchangeRate ?? 1) === 1) return 1
    throw invalidInput('exchangeRate', 'An invoice in US dollars takes no exchange rate')
  }
  if (exchangeRate !== undefined) return exchangeRate
  throw invalidInput(
    'exchangeRate',
    `Agent cost is in US dollars. Give the exchange rate in ${currency} per dollar`,
  )
}
