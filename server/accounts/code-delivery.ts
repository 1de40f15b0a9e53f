import type { CodeSent } from '../../src/shared/api/accounts'
import type { Letter } from '../mail/letter'
import type { Services } from '../services'
import { CODE_LIFETIME_MINUTES, type CodeAddress } from './codes'

export function codeSent({ mailer }: Services): CodeSent {
  return { success: true, delivery: mailer ? 'mail' : 'log' }
}

export async function deliverCode(
  { mailer, log }: Services,
  { purpose, email }: CodeAddress,
  username: string,
  code: string,
): Promise<void> {
  if (mailer) await mailer.send(email, codeLetter(purpose, username, code))
  // A warning, so that a quieter log level does not hide the only copy.
  else
    log.warn(
      `No mail is set up. The ${purpose === 'signup' ? 'sign-up' : 'reset'} code for ${email} is ${code}`,
    )
}

function codeLetter(purpose: CodeAddress['purpose'], username: string, code: string): Letter {
  const [subject, action] =
    purpose === 'signup'
      ? ['Verify your email for Stint', `create the account ${username}`]
      : ['Reset your Stint password', `choose a new password for ${username}`]
  return {
    subject,
    paragraphs: [`Enter this code to ${action}. It works for ${CODE_LIFETIME_MINUTES} minutes.`],
    code,
    footnote: 'If you did not ask for it, ignore this mail. Nothing changes without the code.',
  }
}
