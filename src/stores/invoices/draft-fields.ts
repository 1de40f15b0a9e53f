/** What the draft editor holds. */
import { atom } from 'nanostores'
import type { MemberRates } from '../../shared/api/invoice-form'
import type { Invoice } from '../../shared/api/invoices'
import { FormStore, partyValues, termsValues, typed, typedAmount, type Values } from './form'

export const LINE_FIELDS = ['description', 'quantity', 'unitPrice']

/** A member's rate is the field of this name, followed by their id. */
export const RATE_FIELD = 'memberRates.'

export const draftForm = new FormStore()
export const $chosenProjects = atom<string[]>([])
export const $lineCount = atom(0)

/** A draft as it is compared with a newer one. The projects, the lines and the rates are a field each, in JSON. */
export function fieldsOf(draft: Invoice): Values {
  const { customer, start, end, notes, discount, currency, groupBy } = draft
  const lines = draft.extraItems.map(item => [
    item.description,
    typed(item.quantity),
    typedAmount(item.unitPrice, currency),
  ])
  return {
    ...partyValues(customer, 'customer.'),
    ...termsValues(draft),
    start,
    end,
    notes,
    groupBy,
    discount: discount === 0 ? '' : typedAmount(discount, currency),
    projects: JSON.stringify(draft.projects),
    extras: JSON.stringify(lines),
    rates: ratesField(draft.memberRates, currency),
  }
}

export function ratesField(rates: MemberRates | undefined, currency: string): string {
  const entries = Object.entries(rates ?? {}).map(([id, rate]) => [id, typedAmount(rate, currency)])
  return JSON.stringify(Object.fromEntries(entries))
}

/** By a member's id. */
function typedRates(): Values {
  const fields = Object.entries(draftForm.$values.get()).filter(
    ([name, value]) => name.startsWith(RATE_FIELD) && value,
  )
  return Object.fromEntries(fields.map(([name, value]) => [name.slice(RATE_FIELD.length), value]))
}

function writeRates(rates: Values): void {
  const ids = Object.keys({ ...typedRates(), ...rates })
  draftForm.edit(Object.fromEntries(ids.map(id => [RATE_FIELD + id, rates[id] ?? ''])))
}

export function readFields(): Values {
  const values = draftForm.$values.get()
  const lines = Array.from({ length: $lineCount.get() }, (_, index) =>
    LINE_FIELDS.map(field => values[`extraItems.${index}.${field}`]),
  )
  return {
    ...values,
    projects: JSON.stringify($chosenProjects.get()),
    extras: JSON.stringify(lines),
    rates: JSON.stringify(typedRates()),
  }
}

export function writeFields({ projects, extras, rates, ...values }: Values): void {
  draftForm.edit(values)
  if (projects) $chosenProjects.set(JSON.parse(projects) as string[])
  if (rates) writeRates(JSON.parse(rates) as Values)
  if (!extras) return
  const lines = JSON.parse(extras) as string[][]
  for (const [index, line] of lines.entries()) writeLine(index, line)
  $lineCount.set(lines.length)
}

export function writeLine(index: number, line: string[]): void {
  draftForm.edit(
    Object.fromEntries(LINE_FIELDS.map((field, at) => [`extraItems.${index}.${field}`, line[at]])),
  )
}
