import * as z from 'zod/mini'
import type { SentCommit } from '../../../src/shared/api/commits'
import { messageOf } from '../errors'
import type { Connection } from './connection'
import type { Heartbeat } from './heartbeat'
import type { Fetcher, HttpResponse } from './http'

const TIMEOUT_MS = 20_000

const Today = z.object({ data: z.object({ grand_total: z.object({ total_seconds: z.number() }) }) })
const Receipt = z.object({ responses: z.array(z.tuple([z.unknown(), z.number()])) })

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message)
  }
}

/** The server's answer for one heartbeat or commit. */
export interface ItemResult {
  status: number
  body: unknown
}

export class Api {
  constructor(
    private readonly fetcher: Fetcher,
    private readonly identity: { machineName: string; userAgent: string },
  ) {}

  async secondsToday(connection: Connection): Promise<number> {
    const { data } = await this.#call(connection, 'statusbar/today', Today)
    return data.grand_total.total_seconds
  }

  send(connection: Connection, heartbeats: Heartbeat[]): Promise<ItemResult[]> {
    return this.#sendAll(connection, 'heartbeats.bulk', heartbeats)
  }

  sendCommits(connection: Connection, commits: SentCommit[]): Promise<ItemResult[]> {
    return this.#sendAll(connection, 'commits.bulk', commits)
  }

  async #sendAll(connection: Connection, path: string, items: unknown[]): Promise<ItemResult[]> {
    const { responses } = await this.#call(connection, path, Receipt, items)
    return responses.map(([body, status]) => ({ status, body }))
  }

  async #call<T>(
    { server, token }: Connection,
    path: string,
    schema: z.ZodMiniType<T>,
    body?: unknown,
  ): Promise<T> {
    let response: HttpResponse
    let text: string
    try {
      response = await this.fetcher(`${server}/api/v1/users/current/${path}`, {
        method: body === undefined ? 'GET' : 'POST',
        headers: {
          Authorization: `Basic ${btoa(token)}`,
          'User-Agent': this.identity.userAgent,
          'X-Machine-Name': encodeURIComponent(this.identity.machineName),
          ...(body === undefined ? {} : { 'Content-Type': 'application/json' }),
        },
        body: body === undefined ? undefined : JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      text = await response.text()
    } catch (error) {
      const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error
      throw new ApiError(`Could not reach ${server}: ${messageOf(cause) || messageOf(error)}.`)
    }

    if (response.status >= 300) throw new ApiError(describeFailure(server, response), response.status)
    try {
      return schema.parse(JSON.parse(text))
    } catch {
      throw new ApiError(`${server} answered, but not as a Stint server does.`, response.status)
    }
  }
}

function describeFailure(server: string, { status, headers }: HttpResponse): string {
  const location = headers.get('location')
  if (status === 401) return `${server} refused the API token.`
  if (status === 404) return `There is no Stint server at ${server} (status 404).`
  // Encoded, because the editor turns Markdown in a prompt into links.
  return location
    ? `${server} redirects to ${encodeURI(location)}.`
    : `${server} answered with status ${status}.`
}
