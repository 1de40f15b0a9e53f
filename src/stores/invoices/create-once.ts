import type { DraftForm } from '../../shared/api/invoice-form'
import type { Invoice } from '../../shared/api/invoices'
import { isOutcomeUnknown, RequestError } from '../core/api'
import { readDraft, storeDraft } from '../core/drafts'
import { newIdempotencyKey } from '../core/idempotency'
import type { Book } from './book'

/** An attempt that got no answer. It is stored, so that a retry after a reload makes no second draft. */
interface Attempt {
  key: string
  body: DraftForm
}

const nameOf = (book: Book): string => `attempt:${book.path}`

/** Makes a draft, or updates the one that an attempt for the same customer made before its answer was lost. */
export async function createOnce(book: Book, body: DraftForm): Promise<Invoice> {
  const earlier = readDraft(nameOf(book)) as Attempt | null
  const draft = earlier?.body.customer.name === body.customer.name ? await finish(book, earlier, body) : null
  const created = draft ?? (await attempt(book, { key: newIdempotencyKey(), body }))
  forgetAttempt(book)
  return created
}

export function forgetAttempt(book: Book): void {
  storeDraft(nameOf(book), undefined)
}

async function attempt(book: Book, { key, body }: Attempt): Promise<Invoice> {
  storeDraft(nameOf(book), { key, body })
  return book.create(body, key).catch((error: unknown) => {
    if (!isOutcomeUnknown(error)) forgetAttempt(book)
    throw error
  })
}

/** Null if that attempt was refused, or its draft has since been changed, issued or deleted. */
async function finish(book: Book, earlier: Attempt, body: DraftForm): Promise<Invoice | null> {
  const made = await book.create(earlier.body, earlier.key).catch(nullOn(400, 409))
  return made && book.change(made.id, { ...body, version: made.version }).catch(nullOn(404, 409))
}

function nullOn(...statuses: number[]): (error: unknown) => null {
  return error => {
    if (error instanceof RequestError && statuses.includes(error.status) && !isOutcomeUnknown(error))
      return null
    throw error
  }
}
