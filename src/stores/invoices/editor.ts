import { atom } from 'nanostores'
import { $invoicesText } from '../../i18n/messages/invoices'
import type { Customer } from '../../shared/api/customers'
import type { Member } from '../../shared/api/invoice-figures'
import type { DraftForm, InvoiceForm, MemberRates } from '../../shared/api/invoice-form'
import type { Invoice } from '../../shared/api/invoices'
import {
  INVOICE_DAYS_MAX,
  INVOICE_GROUPS,
  INVOICE_PROJECTS_MAX,
  QUANTITY_DECIMALS,
  QUANTITY_MAX,
} from '../../shared/invoice-limits'
import { dateToDay } from '../../shared/time'
import { todayIn } from '../../shared/timezone'
import { readDraft, storeDraft } from '../core/drafts'
import { $calendar } from '../core/preferences'
import { valueOf } from '../core/remote'
import { $route } from '../core/router'
import { $userId } from '../core/token'
import { versionedForm } from '../core/versions'
import { bookOf } from './book'
import { createOnce, forgetAttempt } from './create-once'
import {
  $chosenProjects,
  $lineCount,
  draftForm,
  fieldsOf,
  LINE_FIELDS,
  RATE_FIELD,
  ratesField,
  readFields,
  writeFields,
  writeLine,
} from './draft-fields'
import { $lastBilled, firstDayFor } from './first-day'
import { type FormReader, partyValues, termsValues, type Values } from './form'
import { sendDraft } from './invoice'
import { invoicePath, NEW_ID } from './invoices'
import { keepCustomer } from './parties'

export const $keepsCustomer = atom(false)

/** Unsaved edits, which the browser stores so that they outlast a reload. */
interface Edits {
  fields: Values
  /** What the form was filled with, and for a stored draft its version. */
  origin: { version?: number; form: Values }
  keepsCustomer: boolean
  suggestedStart?: string
}

/** The user and draft that the form holds. While they stay the same, it is not filled again. */
let filledFor: { userId: string | undefined; path: string; origin: Edits['origin'] } | undefined
/** The stored draft that the form continues from. */
let base: Invoice | null = null
let suggestedStart: string | undefined
/** The projects that came with the saved customer who was chosen last. */
let customersProjects: string[] = []

export const draftVersions = versionedForm<Invoice, Values>({
  toForm: fieldsOf,
  read: readFields,
  adopt(fields, newer) {
    base = newer
    if (filledFor) filledFor.origin = { version: newer.version, form: fieldsOf(newer) }
    writeFields(fields)
  },
})

for (const $store of [draftForm.$values, $chosenProjects, $lineCount, $keepsCustomer])
  $store.listen(storeEdits)

/** Without a draft, starts a new one that ends today. */
export function openEditor(draft: Invoice | null): void {
  const [userId, path] = [$userId.get(), invoicePath(draft?.id ?? NEW_ID)]
  const isFilled = filledFor?.path === path && filledFor.userId === userId
  if (isFilled && (isEdited() || (draft?.version ?? 0) <= (base?.version ?? 0))) return
  filledFor = undefined
  base = draft
  const form = draft
    ? fieldsOf(draft)
    : { ...termsValues(), end: today(), groupBy: 'project', projects: '[]', extras: '[]', rates: '{}' }
  const edits = readDraft(path) as Edits | null
  const origin = edits?.origin ?? { version: draft?.version, form }
  draftForm.fill({})
  writeFields(edits?.fields ?? form)
  draftVersions.begin(origin.version === undefined ? undefined : { ...origin, version: origin.version })
  $keepsCustomer.set(edits?.keepsCustomer ?? false)
  customersProjects = []
  suggestedStart = edits?.suggestedStart
  filledFor = { userId, path, origin }
  suggestStart()
}

function isEdited(): boolean {
  const { start, ...fields } = readFields()
  const form = filledFor?.origin.form ?? {}
  // The single fields of lines and rates are compared as part of `extras` and `rates`.
  const differs = ([name, value = '']: [string, string | undefined]): boolean =>
    !name.startsWith('extraItems.') && !name.startsWith(RATE_FIELD) && value !== (form[name] ?? '')
  return start !== (form.start ?? suggestedStart) || Object.entries(fields).some(differs)
}

function storeEdits(): void {
  if (!filledFor || filledFor.userId !== $userId.get()) return
  const { path, origin } = filledFor
  const edits: Edits = { fields: readFields(), origin, keepsCustomer: $keepsCustomer.get(), suggestedStart }
  storeDraft(path, isEdited() ? edits : undefined)
}

/** Keeps a new invoice's first day after the last billed one, until the user changes it. */
export function suggestStart(): void {
  if (draftForm.$values.get().start !== suggestedStart) return
  suggestedStart = firstDayFor($chosenProjects.get(), valueOf($lastBilled.get()) ?? [], today())
  draftForm.edit({ start: suggestedStart })
}

export function discardEdits(): void {
  if (filledFor) storeDraft(filledFor.path, undefined)
  if (!base) forgetAttempt(bookOf())
  filledFor = undefined
}

/** What comes with a saved customer, beside their address and terms. */
export interface Preset {
  projects: string[]
  /** Set for a team. */
  memberRates?: MemberRates
}

export function chooseCustomer(customer: Customer, { projects, memberRates }: Preset): void {
  const { agentHourlyRate, includeAgentCost, exchangeRate, ...withoutAgents } = customer
  // Projects that were ticked by hand stay, and those of the customer chosen before go.
  const byHand = $chosenProjects.get().filter(name => !customersProjects.includes(name))
  customersProjects = projects.filter(name => !byHand.includes(name))
  writeFields({
    ...partyValues(customer, 'customer.'),
    ...termsValues(memberRates ? withoutAgents : customer),
    projects: JSON.stringify([...byHand, ...customersProjects]),
    rates: ratesField(memberRates, customer.currency),
  })
  draftForm.clearProblems('projects')
  suggestStart()
}

export function toggleProject(name: string): void {
  const chosen = $chosenProjects.get()
  $chosenProjects.set(chosen.includes(name) ? chosen.filter(other => other !== name) : [...chosen, name])
  draftForm.clearProblems('projects')
  suggestStart()
}

export function addLine(): void {
  writeLine($lineCount.get(), ['', '1', ''])
  $lineCount.set($lineCount.get() + 1)
  draftForm.clearProblems('projects')
}

export function removeLine(index: number): void {
  const values = { ...draftForm.$values.get() }
  for (let line = index; line < $lineCount.get(); line++) {
    for (const field of LINE_FIELDS)
      values[`extraItems.${line}.${field}`] = values[`extraItems.${line + 1}.${field}`]
  }
  draftForm.fill(values)
  $lineCount.set($lineCount.get() - 1)
}

/** `members` are those of the team, if the draft is a team's. */
export function saveDraft(draft: Invoice | null, members?: Member[]): Promise<void> {
  const [keepsCustomer, book] = [$keepsCustomer.get(), bookOf()]
  const read = (reader: FormReader): DraftForm => ({
    ...readForm(reader),
    memberRates: members && readRates(reader, members),
  })
  return draftForm.submit(read, async body => {
    if (draft)
      await draftVersions.save(version =>
        sendDraft(book, draft.id, { ...body, ...switchesOfDraft(body), version }),
      )
    const { id } = draft ?? (await createOnce(book, body))
    $route.open(invoicePath(id, book), true)
    discardEdits()
    // A saved customer holds the user's own projects, not a team's.
    if (keepsCustomer)
      await keepCustomer({ ...body, ...body.customer, projects: members ? [] : body.projects })
  })
}

/** The switches of the draft's own screen. Other customers' late time was taken for one customer only. */
function switchesOfDraft({ customer }: InvoiceForm): Partial<InvoiceForm> {
  const includeOtherLate = customer.name === base?.customer.name ? base.includeOtherLate : undefined
  return { includeLate: base?.includeLate ?? true, includeOtherLate, includeCommits: base?.includeCommits }
}

function readRates(reader: FormReader, members: Member[]): MemberRates {
  const withRate = members.filter(({ id }) => reader.text(RATE_FIELD + id) !== '')
  return Object.fromEntries(withRate.map(({ id }) => [id, reader.amount(RATE_FIELD + id)]))
}

function readForm(reader: FormReader): InvoiceForm {
  const text = $invoicesText.get()
  const { problems } = reader
  const [start, end] = [reader.date('start'), reader.date('end')]
  if (!problems.start) {
    if (end < start) problems.end ??= text.endBeforeStart
    if (dateToDay(end) - dateToDay(start) >= INVOICE_DAYS_MAX)
      problems.end ??= text.tooManyDays({ max: String(INVOICE_DAYS_MAX) })
  }

  const projects = $chosenProjects.get()
  if (projects.length + $lineCount.get() === 0) problems.projects = text.nothingChosen
  if (projects.length > INVOICE_PROJECTS_MAX)
    problems.projects = text.tooManyProjects({ max: String(INVOICE_PROJECTS_MAX) })

  const extraItems = Array.from({ length: $lineCount.get() }, (_, index) => {
    const path = `extraItems.${index}`
    for (const field of LINE_FIELDS) reader.required(`${path}.${field}`)
    return {
      description: reader.text(`${path}.description`),
      quantity: reader.number(`${path}.quantity`, QUANTITY_MAX, { decimals: QUANTITY_DECIMALS }),
      unitPrice: reader.amount(`${path}.unitPrice`),
    }
  })
  const rest = {
    customer: reader.party('customer.'),
    groupBy: INVOICE_GROUPS.find(group => group === reader.text('groupBy')) ?? 'project',
    includeLate: true,
    discount: reader.amount('discount'),
    notes: reader.text('notes'),
  }
  return { ...reader.terms(), ...rest, projects, start, end, extraItems }
}

function today(): string {
  return todayIn($calendar.get())
}
