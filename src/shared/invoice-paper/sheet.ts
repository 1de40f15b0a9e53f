import type { Party } from '../api/invoice-form'
import type { Invoice } from '../api/invoices'
import { centsOf, COST_CURRENCY } from '../money'
import { hasLateTime, nameOfLine, timeLinesOf } from '../time-lines'
import { agentTotal } from '../timesheets'
import { present, type Wording } from './wording'

export type Pair = [label: string, value: string]

export interface PaperParty {
  name: string
  /** Several lines. */
  details: string
}

export interface Line extends Record<'id' | 'description' | 'quantity' | 'unitPrice' | 'amount', string> {
  kind: 'hours' | 'cost' | 'other'
  notes: string[]
}

export interface Sheet {
  title: string
  number: string | null
  status: string
  facts: Pair[]
  parties: [title: string, party: PaperParty][]
  heads: Record<'description' | 'quantity' | 'unitPrice' | 'amount', string>
  lines: Line[]
  sums: Pair[]
  total: Pair
  remarks: Pair[]
}

export function sheetOf(invoice: Invoice, wording: Wording): Sheet {
  const { t, day } = wording
  const { date, dueDate, company, discount, currency } = invoice
  const money = (amount: number): string => wording.money(amount, currency)
  const filled = (pairs: Pair[]): Pair[] => pairs.filter(([, value]) => value !== '')
  return {
    title: t('invoice'),
    number: invoice.number,
    status: t(invoice.status),
    facts: filled([
      [t('date'), date ? day(date) : ''],
      [t('dueDate'), dueDate ? day(dueDate) : ''],
      [t('period'), invoice.projects.length > 0 ? wording.period(invoice) : ''],
      [t('currency'), currency],
    ]),
    parties: [
      [t('billedFrom'), paperParty(company, t('taxId'))],
      [t('billedTo'), paperParty(invoice.customer, t('taxId'))],
    ],
    heads: {
      description: t('description'),
      quantity: t('quantity'),
      unitPrice: t('unitPrice'),
      amount: t('amount'),
    },
    lines: linesOf(invoice, wording),
    sums: [
      [t('subtotal'), money(invoice.subtotal)],
      [t('discount'), (discount > 0 ? '−' : '') + money(discount)],
      [t('tax', { rate: wording.taxRate(invoice.taxRate) }), money(invoice.tax)],
    ],
    total: [t('total'), money(invoice.total)],
    remarks: filled([
      [t('paymentDetails'), company.paymentDetails],
      [t('notes'), invoice.notes],
    ]),
  }
}

export function paperParty({ name, address, email, phone, taxId }: Party, taxIdLabel: string): PaperParty {
  return { name, details: present([address, email, phone, taxId && `${taxIdLabel}: ${taxId}`]).join('\n') }
}

/** Leaves out time that comes to 0.00 h, and puts agents' lines before the other lines. */
function linesOf(invoice: Invoice, wording: Wording): Line[] {
  const { t, money } = wording
  const timeLines = timeLinesOf(invoice)
  const lines = invoice.items.flatMap((item, index): Line | [] => {
    const { id, agents } = item
    const time = timeLines[index]
    if (time && item.quantity === 0) return []
    const kind = time ? 'hours' : (agents?.kind ?? 'other')
    const name = time ? nameOfLine(time, t('noTicket')) : item.description
    const quantity = wording.quantity(item.quantity)
    return {
      id,
      kind,
      description: agents ? t(kind === 'cost' ? 'agentCostOf' : 'agentHoursOf', agents) : name,
      notes: agents
        ? agentNotes(invoice, agents, wording)
        : present([time && hasLateTime(time) && t('withLate')]),
      quantity: kind === 'hours' ? t('hours', { hours: quantity }) : quantity,
      unitPrice: money(item.unitPrice, invoice.currency),
      amount: money(item.amount, invoice.currency),
    }
  })
  return lines.sort((a, b) => Number(a.kind === 'other') - Number(b.kind === 'other'))
}

function agentNotes(
  { agentSheets, currency, exchangeRate = 1 }: Invoice,
  { kind, project }: NonNullable<Invoice['items'][number]['agents']>,
  wording: Wording,
): string[] {
  const { t } = wording
  const days = agentSheets?.find(sheet => sheet.project === project)?.days ?? []
  const isCost = kind === 'cost'
  const cost = wording.money(centsOf(agentTotal({ days }, 'costMicros')), COST_CURRENCY)
  return present([
    isCost &&
      currency !== COST_CURRENCY &&
      t('converted', { cost, rate: wording.exchangeRate(exchangeRate), currency }),
    isCost && wording.unpriced(agentTotal({ days }, 'unpricedTokens')),
    days.some(day => day.isLate && (isCost ? day.tokens : day.duration) > 0) && t('withLateWork'),
  ])
}
