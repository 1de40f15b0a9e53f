import * as z from 'zod/mini'

const MOST_ADDRESS_CHARACTERS = 2000
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/
/** What follows the server's own address in a link to the app or in a plugin's `api_url`. */
const KNOWN_ENDINGS = /\/(api(\/(v1|compat|hackatime)(\/.*)?)?|app(\/(?!app(\/|$)|api(\/|$))[\w-]+)?)$/

export const Connection = z.object({ server: z.string(), token: z.string() })
export type Connection = z.infer<typeof Connection>

/** The server's base address, from anything a person is likely to paste. */
export function parseAddress(input: string): string {
  const text = input.trim()
  if (text.length > MOST_ADDRESS_CHARACTERS) throw new Error('The address is longer than 2,000 characters.')
  const hasScheme = text.includes('://')
  const full = hasScheme ? text : `https://${text}`
  if (!/^https?:/i.test(full) || !URL.canParse(full)) {
    throw new Error('Enter an http or https address, such as https://stint.example.com.')
  }
  const url = new URL(full)
  if (url.username || url.password) throw new Error('Leave the user name and password out of the address.')
  if (!hasScheme && LOOPBACK.test(url.hostname)) url.protocol = 'http:'
  return url.origin + url.pathname.replace(/\/+$/, '').replace(KNOWN_ENDINGS, '')
}

export function parseToken(input: string): string {
  const token = input.trim().toLowerCase()
  if (!z.uuid().safeParse(token).success) {
    throw new Error('An API token has 36 characters, in the form xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx.')
  }
  return token
}

export function isUnencrypted(server: string): boolean {
  const url = new URL(server)
  return url.protocol === 'http:' && !LOOPBACK.test(url.hostname)
}

export function isSameServer(server: string, otherAddress: string): boolean {
  const identity = (address: string): string => {
    const { hostname, port, pathname } = new URL(parseAddress(address))
    return `${hostname.replace(LOOPBACK, 'localhost')}:${port}${pathname}`
  }
  try {
    return identity(server) === identity(otherAddress)
  } catch {
    return false
  }
}
