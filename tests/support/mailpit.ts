import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { freePort, requireProgram } from './services'
import { until } from './until'

export async function startMailpit() {
  const [httpPort, smtpPort] = [await freePort(), await freePort()]
  const addresses = ['--listen', `127.0.0.1:${httpPort}`, '--smtp', `127.0.0.1:${smtpPort}`]
  const child = spawn(
    requireProgram('mailpit'),
    [...addresses, '--disable-version-check', '--smtp-disable-rdns'],
    {
      stdio: 'ignore',
    },
  )
  const url = `http://127.0.0.1:${httpPort}`
  await until('Mailpit is ready', () =>
    fetch(`${url}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  )
  return {
    url,
    smtpUrl: `smtp://127.0.0.1:${smtpPort}`,
    async stop() {
      child.kill()
      await once(child, 'exit')
    },
  }
}

/** Every mail to an address, the newest first, each with its `Headers`. */
export async function mailsTo({ url }, address) {
  const read = async path => (await fetch(`${url}/api/v1/${path}`)).json()
  const { messages } = await read(`search?query=${encodeURIComponent(`to:${address}`)}`)
  return Promise.all(
    messages.map(async ({ ID }) => ({
      ...(await read(`message/${ID}`)),
      Headers: await read(`message/${ID}/headers`),
    })),
  )
}

/** Waits for an address's `count`th mail. */
export function nextMail(mailpit, address, count = 1) {
  return until(`mail ${count} reaches ${address}`, async () => (await mailsTo(mailpit, address)).at(-count))
}
