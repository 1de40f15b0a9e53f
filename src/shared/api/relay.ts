import { z } from 'zod'
import { URL_MAX } from '../limits'
import { RELAY_KEY_MAX, RELAY_QUEUE_MAX } from '../relay-limits'
import { SecondFactorProof } from './accounts'
import { type EndpointTable, Instant, SentVersion, Success, successWith, text, Version } from './envelope'

export const RelayProblem = z.enum([
  'key_refused',
  'not_found',
  'redirected',
  'address_refused',
  'unreachable',
  'rate_limited',
  'server_error',
  'bad_answer',
])
export type RelayProblem = z.infer<typeof RelayProblem>

export const Relay = z.object({
  address: z.string().describe("The other server's API address, as a plugin's `api_url` would have it."),
  state: z
    .enum(['idle', 'sending', 'retrying', 'off'])
    .describe('`idle` while nothing waits, and `off` while this server allows no relays.'),
  problem: RelayProblem.nullable().describe('Why the last try failed. Null after a success.'),
  problemStatus: z.int().nullable().describe('The HTTP status of that try, if it got an answer.'),
  failingSince: Instant.nullable(),
  nextTryAt: Instant.nullable().describe('Null unless `state` is `retrying`.'),
  queued: z.int().describe('Heartbeats that wait.'),
  forwarded: z.int().describe('Heartbeats that this address has accepted.'),
  rejected: z.int().describe('Heartbeats that it has refused for good.'),
  dropped: z.int().describe(`Heartbeats that were given up because over ${RELAY_QUEUE_MAX} waited.`),
  lastForwardedAt: Instant.nullable(),
  version: Version,
})
export type Relay = z.infer<typeof Relay>

export const RelayRequest = z.object({
  address: text(URL_MAX).trim().min(1).describe('Of WakaTime, or of any server that takes its heartbeats.'),
  key: z
    .string()
    .trim()
    .min(1)
    .max(RELAY_KEY_MAX)
    .regex(/^[!-~]*$/, 'must have only ASCII characters, and no spaces')
    .describe('An API key of that server. It is stored encrypted, and no call returns it.'),
  version: SentVersion,
})
export type RelayRequest = z.infer<typeof RelayRequest>

export const RelayStatus = successWith(Relay.nullable()).extend({
  isAllowed: z.boolean().describe('False if the operator has switched relays off.'),
})
export type RelayStatus = z.infer<typeof RelayStatus>

export const RELAY_ENDPOINTS = {
  'GET /user/relay': {
    summary: "Read your relay's state",
    description: '`data` is null if you have none.',
    response: { 200: RelayStatus },
  },
  'PUT /user/relay': {
    summary: 'Forward your heartbeats to another server',
    description:
      'Sets up your one relay, or changes it. What waits goes to the new address. It needs a sign-in token, and the second factor if you have one.',
    body: RelayRequest.extend(SecondFactorProof.shape),
    response: { 200: successWith(Relay) },
  },
  'POST /user/relay/retry': {
    summary: "End your relay's wait after a failure",
    response: { 200: successWith(Relay) },
  },
  'DELETE /user/relay': {
    summary: 'Remove your relay',
    description: 'Its key is deleted, and what waits is not forwarded.',
    response: { 200: Success },
  },
} satisfies EndpointTable
