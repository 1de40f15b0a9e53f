import { toast } from 'react-hot-toast'
import { $locale } from '../../i18n/locale'
import { $errorText } from '../../i18n/messages/errors'
import { $serverText } from '../../i18n/server-text'
import { RequestError } from './api'

export function showSuccess(message: string): void {
  toast.success(message, { id: message })
}

export function showError(message: string): void {
  toast.error(message, { id: message })
}

/** Warns, beside a failure's message, that the action may have succeeded all the same. */
export function showLostAnswer(): void {
  toast($errorText.get().mayBeDone, { id: 'lost answer' })
}

/** What the server said, in the user's language. Undefined when it said nothing. */
export function serverMessage(error: unknown): string | undefined {
  if (!(error instanceof RequestError) || !error.message) return undefined
  // The server words this one for a script's author.
  if (error.failure.code === 'unauthorized') return $errorText.get().unauthorized
  return $serverText.get()(error.message)
}

/** The cause to show under a screen's own "Failed to…". */
export function causeOf(error: unknown): string {
  return serverMessage(error) ?? $errorText.get().offline
}

/** Like `causeOf`, with the caller's own translations by error code. In English the server's message is more exact. */
export function explain(error: RequestError, translations: Partial<Record<string, string>>): string {
  return ($locale.get() === 'en' ? undefined : translations[error.failure.code]) ?? causeOf(error)
}
