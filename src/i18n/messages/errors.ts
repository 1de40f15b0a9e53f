import { i18n } from '../i18n'

/** By the `code` of a failed call. In English the server's own message is shown, as it can say more. */
export const $errorText = i18n('errors', {
  offline: 'The server cannot be reached. Check your connection.',
  unavailable: 'The server cannot reach its data now. Please try again',
  internal: 'Something went wrong on the server',
  unauthorized: 'Your session has ended. Please sign in again.',
  rate_limited: 'Too many requests. Try again in a minute',
  sign_in_paused: 'Too many wrong passwords. Try again in 10 minutes, or reset your password',
  not_found: 'This no longer exists',
  limit_reached: 'You have reached the limit. Remove one first',
  username_taken: 'This username is already taken',
  email_taken: 'An account with this email already exists',
  invitation_needed: 'This server takes new accounts by invitation only. Ask a user for a link',
  invitation_invalid: 'This invitation has expired or was already used',
  mail_failed: 'The mail server did not take the message. Please try again',
  code_wrong: 'This code is not right',
  code_expired: 'This code has expired. Request a new one',
  code_exhausted: 'Too many wrong codes. Request a new one',
  code_foreign: 'This code belongs to another sign-up. Request a new one',
  code_too_soon: 'Please wait a minute before requesting another code',
  code_limit: 'This address has been sent too many codes today. Try again tomorrow',
  superseded: 'A newer change of zone or idle timeout replaced this one',
})
