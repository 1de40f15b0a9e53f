/** The user's own invoice details, and their saved customers. */
import { atom, computed, onMount } from 'nanostores'
import { $customersText } from '../../i18n/messages/customers'
import { $invoicesText } from '../../i18n/messages/invoices'
import type { Customer, CustomerDetails, CustomerForm } from '../../shared/api/customers'
import type { InvoiceSetup } from '../../shared/api/invoice-form'
import { FIRST_NUMBER_MAX } from '../../shared/invoice-limits'
import { attempt } from '../core/action'
import { call, callForData, RequestError } from '../core/api'
import { confirm } from '../core/confirm'
import { explain, showSuccess } from '../core/feedback'
import { remote, valueOf } from '../core/remote'
import { refreshOnReconnect } from '../core/socket'
import { versionedForm } from '../core/versions'
import { customerValues, readCustomerFields } from './customer-fields'
import { FormStore, partyValues, termsValues, type Values } from './form'
import { $invoice } from './invoice'

export const $setup = remote({
  load: (_params, signal) => callForData('GET /invoice-details', { signal }),
})
onMount($setup, () => refreshOnReconnect($setup))

/** True until the server says otherwise, as it is the server that enforces it. */
export const $mayBill = computed($setup, setup => valueOf(setup)?.isAllowed ?? true)

export const $customers = remote({
  load: (_params, signal) => callForData('GET /customers', { signal }),
})
onMount($customers, () => refreshOnReconnect($customers))

/** Counts this tab's changes of customers, for stores that cannot wait for the socket to tell them. */
export const $customerChanges = atom(0)

export const partyForm = new FormStore()

export const partyVersions = versionedForm<InvoiceSetup | Customer, Values>({
  toForm: valuesOf,
  read: () => partyForm.$values.get(),
  adopt: fields => partyForm.edit(fields),
})

/** Whose details `partyForm` holds. */
export const $editedParty = atom<'self' | { customer?: Customer } | null>(null)
onMount($editedParty, () => closeParty)

export function closeParty(): void {
  $editedParty.set(null)
}

export function editDetails(setup: InvoiceSetup): void {
  fillFrom(setup)
  $editedParty.set('self')
}

export function editCustomer(customer?: Customer): void {
  fillFrom(customer)
  $editedParty.set({ customer })
}

function fillFrom(saved?: InvoiceSetup | Customer): void {
  const form = saved ? valuesOf(saved) : { ...termsValues(), ...customerValues() }
  partyForm.fill(form)
  partyVersions.begin(saved && { version: saved.version, form })
}

function detailsValues(details: CustomerDetails): Values {
  return { ...partyValues(details), ...termsValues(details) }
}

function valuesOf(party: InvoiceSetup | Customer): Values {
  if ('hourlyRate' in party) return { ...detailsValues(party), ...customerValues(party) }
  const { paymentDetails, numberPrefix, firstNumber } = party
  return { ...partyValues(party), paymentDetails, numberPrefix, firstNumber: String(firstNumber) }
}

export function saveDetails(): Promise<void> {
  return partyForm.submit(
    reader => ({
      ...reader.party(),
      paymentDetails: reader.text('paymentDetails'),
      numberPrefix: reader.text('numberPrefix'),
      firstNumber: reader.number('firstNumber', FIRST_NUMBER_MAX, { min: 1 }),
    }),
    async body => {
      const setup = await partyVersions.save(version =>
        callForData('PUT /invoice-details', { body: { ...body, version } }),
      )
      $setup.patch(() => setup)
      // A draft that is on screen shows them too.
      await $invoice.refresh()
      finish()
    },
  )
}

export function saveCustomer(id: string | undefined): Promise<void> {
  return partyForm.submit(
    reader => ({ ...reader.party(), ...reader.terms(), ...readCustomerFields(reader) }),
    body =>
      partyVersions.save(version => sendCustomer(id, { ...body, version })).then(finish, showTakenProject),
  )
}

/** A conflict usually means that the name is taken, so one about projects needs its own text. */
function showTakenProject(error: unknown): void {
  if (!(error instanceof RequestError) || error.failure.field !== 'projects') throw error
  partyForm.$problems.set({ projects: explain(error, { conflict: $customersText.get().projectTaken }) })
}

/**
 * Saves a draft's customer, and asks before it replaces one. A new customer gets those of the draft's projects
 * that nobody has. The draft is saved, so a failure only shows a toast.
 */
export async function keepCustomer({
  projects,
  ...form
}: CustomerDetails & { projects: string[] }): Promise<void> {
  const text = $invoicesText.get()
  const keyOf = (name: string): string => name.normalize('NFC').toLowerCase()
  await attempt(async () => {
    const customers = await callForData('GET /customers')
    const known = customers.find(each => keyOf(each.name) === keyOf(form.name))
    if (!known) {
      const taken = new Set(customers.flatMap(each => each.projects).map(keyOf))
      return sendCustomer(undefined, { ...form, projects: projects.filter(name => !taken.has(keyOf(name))) })
    }
    if (JSON.stringify(detailsValues(known)) === JSON.stringify(detailsValues(form))) return
    if (!(await confirm(text.replaceCustomerQuestion({ name: known.name }), text.replace))) return
    await sendCustomer(known.id, { ...form, version: known.version })
  }, text.customerNotSaved)
}

async function sendCustomer(
  id: string | undefined,
  body: CustomerForm & { version?: number },
): Promise<void> {
  await (id ? call('PUT /customers/:id', { params: { id }, body }) : call('POST /customers', { body }))
  await afterCustomerChange()
}

export async function deleteCustomer({ id, name }: Customer): Promise<void> {
  const text = $invoicesText.get()
  const question = `${text.deleteCustomerQuestion({ name })} ${$customersText.get().goalsGo}`
  if (!(await confirm(question, text.delete))) return
  await attempt(() => call('DELETE /customers/:id', { params: { id } }), text.failed)
  await afterCustomerChange()
}

function afterCustomerChange(): Promise<void> {
  $customerChanges.set($customerChanges.get() + 1)
  return $customers.refresh()
}

function finish(): void {
  closeParty()
  showSuccess($invoicesText.get().saved)
}
