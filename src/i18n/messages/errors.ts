import { i18n } from '../i18n'

/** The failures that the browser words itself. `$serverText` translates the server's. */
export const $errorText = i18n('errors', {
  offline: 'The server cannot be reached. Check your connection.',
  mayBeDone: 'No answer came, so it may have been done all the same.',
  unauthorized: 'Your session has ended. Please sign in again.',
  last_second_factor: 'This server requires a second factor. Add another one first',
})
