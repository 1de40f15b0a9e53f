// The relay's side of WakaTime's protocol: one upload, and what its answer means.
import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http'
import { z } from 'zod'
import type { RelayProblem } from '../../../src/shared/api/relay'
import { SECOND_MS } from '../../../src/shared/time'
import type { Config } from '../../platform/config'
import { RefusedAddress, requestOutside } from '../../platform/http/outside-requests'
import { serverPolicy } from '../../platform/http/server-address'
import type { Context } from '../../time/rule/context'
import type { Heartbeat } from '../../time/rule/heartbeat'
import { splitNames } from '../../time/senders/sent-names'
import { toWireHeartbeat } from '../heartbeats/wire-form'

/** The most that WakaTime takes in one request. */
export const BATCH_SIZE = 25
const TIMEOUT_MS = 15 * SECOND_MS
const ANSWER_BYTES_MAX = 2 * 1024 * 1024

/** The statuses that blame what was sent. Wakapi answers 400 when all of a batch is too old. */
const CONTENT_REFUSALS = [400, 413, 422]

const Answer = z.object({ responses: z.array(z.unknown()) })
const ItemAnswer = z.tuple([z.unknown(), z.int()], z.unknown())

export type NamedHeartbeat = Heartbeat & { sent: Context }

/** `split` asks for the heartbeat to be sent alone, to learn whether it caused a batch's refusal. */
export type Verdict = 'forwarded' | 'rejected' | 'later' | 'split'

/** Holds none of the other server's words, which could repeat the key or a file's name. */
export interface Failure {
  problem: RelayProblem
  status?: number
  retryAfterMs?: number
}

/** Uploads heartbeats of one machine and user agent. Returns a verdict for each, or why none was judged. */
export async function upload(
  { address, key }: { address: string; key: string },
  heartbeats: NamedHeartbeat[],
  config: Config,
): Promise<Verdict[] | Failure> {
  const body = Buffer.from(JSON.stringify(heartbeats.map(toItem)))
  const headers = {
    authorization: `Basic ${btoa(key)}`,
    accept: 'application/json',
    'content-type': 'application/json',
    ...senderHeaders(heartbeats[0]?.sent),
  }
  try {
    // A redirect is not followed, so neither the key nor a heartbeat goes anywhere but to the given address.
    const answer = await requestOutside(
      `${address}/users/current/heartbeats.bulk`,
      { method: 'POST', headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) },
      serverPolicy(config),
    )
    return await judge(answer, heartbeats.length).finally(() => answer.destroy())
  } catch (error) {
    return { problem: error instanceof RefusedAddress ? 'address_refused' : 'unreachable' }
  }
}

/** Leaves out what a plugin would not send. The machine goes in a header, as it does from a plugin. */
function toItem(heartbeat: NamedHeartbeat): object {
  const { is_whole_second, machine, ...stored } = toWireHeartbeat(heartbeat, heartbeat.sent)
  const { userAgent, editor, system } = splitNames(stored.user_agent ?? '')
  const fields = { ...stored, user_agent: userAgent || null, editor, operating_system: system }
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
}

function senderHeaders(sent: Context | undefined): OutgoingHttpHeaders {
  const [{ userAgent }, machine] = [splitNames(sent?.userAgent ?? ''), sent?.machine]
  return {
    // A header takes only ASCII. Each item has the whole user agent.
    ...(userAgent && { 'user-agent': userAgent.replace(/[^ -~]/g, '?') }),
    ...(machine && { 'x-machine-name': queryEscape(machine) }),
  }
}

/** Escapes as wakatime-cli does, because Wakapi keeps the escaped name and would list the machine twice. */
function queryEscape(name: string): string {
  return new URLSearchParams({ name })
    .toString()
    .slice('name='.length)
    .replaceAll('*', '%2A')
    .replaceAll('%7E', '~')
}

async function judge(answer: IncomingMessage, count: number): Promise<Verdict[] | Failure> {
  const { statusCode: status = 0 } = answer
  const forAll = (verdict: Verdict): Verdict[] => Array<Verdict>(count).fill(verdict)
  if (CONTENT_REFUSALS.includes(status)) return forAll(count === 1 ? 'rejected' : 'split')
  if (!isSuccess(status)) {
    const seconds = Number(answer.headers['retry-after'])
    return { problem: problemOf(status), status, retryAfterMs: seconds > 0 ? seconds * SECOND_MS : undefined }
  }

  const { data } = Answer.safeParse(await readJson(answer))
  if (data) return Array.from({ length: count }, (_, index) => judgeItem(data.responses[index]))
  // A sign-in page or a site's fallback page answers 200 too.
  return status === 201 || status === 202 ? forAll('forwarded') : { problem: 'bad_answer', status }
}

function judgeItem(item: unknown): Verdict {
  const status = ItemAnswer.safeParse(item).data?.[1] ?? 0
  if (isSuccess(status)) return 'forwarded'
  return CONTENT_REFUSALS.includes(status) ? 'rejected' : 'later'
}

function isSuccess(status: number): boolean {
  return status >= 200 && status < 300
}

function problemOf(status: number): RelayProblem {
  if (status === 401 || status === 403) return 'key_refused'
  if (status === 404 || status === 405 || status === 410) return 'not_found'
  if (status === 429) return 'rate_limited'
  if (status >= 500) return 'server_error'
  return status >= 300 && status < 400 ? 'redirected' : 'bad_answer'
}

/** Undefined for an answer that is too long, or is not JSON. */
async function readJson(answer: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of answer as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size > ANSWER_BYTES_MAX) return undefined
    chunks.push(chunk)
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString())
  } catch {
    return undefined
  }
}
