import { lookup } from 'node:dns'
import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http'
import { request } from 'node:https'
import { isIP, type LookupFunction } from 'node:net'
import ipaddr from 'ipaddr.js'
import type { Config } from '../config'

type Policy = Pick<Config, 'allowPrivateAddresses'>

export interface OutsideRequest {
  method: 'GET' | 'POST'
  headers?: OutgoingHttpHeaders
  body?: Buffer
  /** Ends the request and the reading of its answer. Required, as a stranger's server may never finish. */
  signal: AbortSignal
}

/** The server will not call this address, so trying again is of no use. */
export class RefusedAddress extends Error {}

const PRIVATE = 'must not lead to a private address'
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3')
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96')

/** Whether an IP address lies on the open internet. An IPv6 address that stands for an IPv4 one is judged as that. */
export function isPublicAddress(text: string): boolean {
  if (isIP(text) === 0 || !ipaddr.isValid(text)) return false
  const address = ipaddr.process(text)
  if (address.kind() === 'ipv4') return address.range() === 'unicast'
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(-4).join('.'))
  return address.match(GLOBAL_IPV6) && address.range() === 'unicast'
}

/** Why an address will not be called, as far as its text shows. Reads on from a field's name. */
export function objectionTo(address: string, { allowPrivateAddresses }: Policy): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined
  if (url?.protocol !== 'https:') return 'must be an https address'
  if (url.username || url.password) return 'must not hold a user name or password'
  // The parser has already turned forms such as 0x7f.1 into the usual one.
  const host = url.hostname.replace(/^\[|\]$/g, '')
  const isPrivate = isIP(host) === 0 ? /(^|\.)localhost\.?$/.test(host) : !isPublicAddress(host)
  return isPrivate && !allowPrivateAddresses ? PRIVATE : undefined
}

/** The socket connects to what this returns, so a name cannot resolve one way for the check and another after. */
export const lookupPublic: LookupFunction = (hostname, options, done) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return done(error, found, family)
    const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address)
    if (addresses.every(isPublicAddress)) done(null, found, family)
    else done(new RefusedAddress(`The address ${PRIVATE}`), [])
  })
}

/**
 * The only way to call an address that a user supplied. A redirect is returned, not followed.
 * The caller reads the answer or destroys it.
 */
export function requestOutside(
  address: string,
  { body, ...options }: OutsideRequest,
  policy: Policy,
): Promise<IncomingMessage> {
  const objection = objectionTo(address, policy)
  if (objection) return Promise.reject(new RefusedAddress(`The address ${objection}`))
  return new Promise((resolve, reject) => {
    // No shared agent: it could hand over a connection that was opened without the check.
    const guard = { agent: false, lookup: policy.allowPrivateAddresses ? undefined : lookupPublic }
    request(address, { ...options, ...guard }, resolve)
      .on('error', reject)
      .end(body)
  })
}
