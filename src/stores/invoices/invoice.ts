import { persistentAtom } from '@nanostores/persistent'
import { atom, computed } from 'nanostores'
import { $invoicesText } from '../../i18n/messages/invoices'
import type { DraftForm, InvoiceForm } from '../../shared/api/invoice-form'
import type { Invoice } from '../../shared/api/invoices'
import { createAction } from '../core/action'
import { isOutcomeUnknown, nullIfUnknownId, RequestError } from '../core/api'
import { confirm } from '../core/confirm'
import { serverMessage, showSuccess } from '../core/feedback'
import { remote } from '../core/remote'
import { $route } from '../core/router'
import { $billingTeamId, type Book, bookOf, type Mark } from './book'
import { $invoiceFormats } from './formats'
import { NEW_ID } from './invoices'

export const $invoiceId = computed($route, route => {
  if (route?.route === 'teamInvoice') return route.params.invoiceId
  return route?.route === 'invoice' ? route.params.id : undefined
})
export const $isEditing = computed($route, route => route?.search.edit !== undefined)

/** The invoice at the address. Null when there is none. */
export const $invoice = remote({
  params: computed([$billingTeamId, $invoiceId], (teamId, id) => ({ teamId, id })),
  async load({ teamId, id }, signal): Promise<{ id?: string; invoice: Invoice | null }> {
    if (id === undefined || id === NEW_ID) return { id, invoice: null }
    return { id, invoice: await bookOf(teamId).read(id, signal).catch(nullIfUnknownId) }
  },
})

export const changingInvoice = createAction()

/** Why a draft could not be issued. Cleared when the draft is measured again. */
export const $issueError = atom<{ id: string; reason: 'alreadyBilled' | 'changed' } | null>(null)

export const $isAnnexShown = persistentAtom('invoiceAnnex', true, {
  encode: String,
  decode: stored => stored !== 'false',
})

export async function sendDraft(
  book: Book,
  id: string,
  body: DraftForm & { version?: number },
): Promise<void> {
  show(await book.change(id, body))
  $issueError.set(null)
}

/** Measures a draft's time again. Unless there is a change to make, a draft that was edited elsewhere will do. */
export function updateDraft(invoice: Invoice, change?: Partial<InvoiceForm>): Promise<void> {
  const book = bookOf()
  const send = ({
    timesheets,
    agentSheets,
    items,
    leftOut,
    otherLate,
    unbilledBefore,
    ...form
  }: Invoice): Promise<void> => sendDraft(book, form.id, { ...form, ...change })
  return act(async () => {
    await send(invoice).catch((error: unknown) => {
      if (change || !(error instanceof RequestError) || error.failure.code !== 'version_conflict') throw error
      return send(error.failure.current as Invoice)
    })
    showSuccess($invoicesText.get().updated)
  })
}

export async function issueInvoice({ id, version, total, currency }: Invoice): Promise<void> {
  const [text, book] = [$invoicesText.get(), bookOf()]
  if (
    !(await confirm(text.issueQuestion({ total: $invoiceFormats.get().money(total, currency) }), text.issue))
  )
    return
  await act(async () => {
    try {
      const issued = await book
        .issue(id, version)
        .catch(readBack(book, id, now => now.status !== 'draft' && now.version === version))
      show(issued)
      showSuccess(text.issuedAs({ number: issued.number ?? '' }))
    } catch (error) {
      if (!(error instanceof RequestError) || error.status !== 409) throw error
      $issueError.set({ id, reason: error.failure.code === 'already_billed' ? 'alreadyBilled' : 'changed' })
      await $invoice.refresh()
    }
  })
}

export async function markInvoice({ id }: Invoice, mark: Mark): Promise<void> {
  const [text, book] = [$invoicesText.get(), bookOf()]
  if (mark === 'void' && !(await confirm(text.voidQuestion, text.voidInvoice))) return
  const status = mark === 'unpaid' ? 'issued' : mark
  await act(async () => {
    show(await book.mark(id, mark).catch(readBack(book, id, now => now.status === status)))
  })
}

export async function deleteDraft({ id }: Invoice): Promise<void> {
  const [text, book] = [$invoicesText.get(), bookOf()]
  if (!(await confirm(text.deleteQuestion, text.delete))) return
  await act(async () => {
    await book.remove(id)
    if ($invoiceId.get() === id) $route.open(book.path, true)
  })
}

/** After a failure the invoice is fetched again, as another tab may have changed it. */
async function act(work: () => Promise<void>): Promise<void> {
  const { noAnswer, failed } = $invoicesText.get()
  const describe = (error: RequestError): string =>
    error.status === 0 ? noAnswer : (serverMessage(error) ?? failed)
  if (!(await changingInvoice.run(work, describe))) await $invoice.refresh()
}

/** Handles a failed call that may have worked, as its answer was lost or another tab did the same. */
function readBack(
  book: Book,
  id: string,
  isDone: (now: Invoice) => boolean,
): (error: unknown) => Promise<Invoice> {
  return async error => {
    if (!isOutcomeUnknown(error) && (error as RequestError).status !== 409) throw error
    const now = await book.read(id).catch(() => undefined)
    if (!now || !isDone(now)) throw error
    return now
  }
}

function show(invoice: Invoice): void {
  $invoice.patch(shown => (shown.id === invoice.id ? { ...shown, invoice } : shown))
}
