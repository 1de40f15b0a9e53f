import { createTransport } from 'nodemailer'
import { SECOND_MS } from '../../src/shared/time'
import type { Config } from '../config'
import { type Letter, renderHtml, renderText } from './letter'

export interface Mailer {
  send(to: string, letter: Letter): Promise<void>
}

export function createMailer({ smtpUrl, mailFrom }: Config): Mailer | null {
  if (!smtpUrl) return null
  const transport = createTransport({
    url: smtpUrl,
    // Someone is waiting for a code, so a dead server must not take the default two minutes to notice.
    connectionTimeout: 10 * SECOND_MS,
    greetingTimeout: 10 * SECOND_MS,
    socketTimeout: 30 * SECOND_MS,
  })
  return {
    async send(to, letter) {
      await transport.sendMail({
        from: mailFrom,
        to: { name: '', address: to },
        subject: letter.subject,
        text: renderText(letter),
        html: renderHtml(letter),
      })
    },
  }
}
