import type { IncomingMessage } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import type { z } from 'zod'
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../../src/shared/time'
import { followOutside, type OutsideRequest, type Policy } from '../../../platform/http/outside-requests'
import type { Clock } from '../../../services'
import { isTooDense } from '../files/limits'
import { bodyOf, CallFailure, failureOfError, failureOfStatus, jsonOf, MEGABYTE } from './answers'

const ANSWER_MAX_BYTES = 32 * MEGABYTE
const DOWNLOAD_MAX_BYTES = 2048 * MEGABYTE
const BACKOFF_MS = [1, 2, 4].map(seconds => seconds * SECOND_MS)
const RETRY_AFTER_MAX_MINUTES = 15
/** WakaTime allows just under ten requests a second. */
const THROTTLE_MS = 110

export interface Timing {
  wait: (ms: number, signal: AbortSignal) => Promise<void>
  answerLimitMs: number
  downloadLimitMs: number
}

export const REAL_TIMING: Timing = {
  wait: (ms, signal) => sleep(ms, undefined, { signal }),
  answerLimitMs: MINUTE_MS,
  downloadLimitMs: HOUR_MS,
}

interface CallerOptions {
  key: string
  policy: Policy
  clock: Clock
  signal: AbortSignal
  timing: Timing
  /** Whether to throttle from the start. Otherwise throttling begins at the first 429. */
  isThrottled: boolean
}

interface JsonCall {
  /** Makes it a POST. */
  body?: object
  /** Whether to retry an answer in the wrong format, such as a proxy's error page. */
  retriesBadFormat?: boolean
  triesOnce?: boolean
}

export interface Download {
  bytes: AsyncIterable<Buffer>
  /** From 0 to 1. It stays 0 if the server does not tell the size. */
  progress: () => number
  close: () => void
}

/** The HTTP client for a source, and the only holder of its key. A failed call throws a CallFailure. */
export class Caller {
  readonly #options: CallerOptions
  #isThrottled: boolean
  /** The last Retry-After. It delays the next call, even one to another address. */
  #retryAfterMs = 0

  constructor(options: CallerOptions) {
    this.#options = options
    this.#isThrottled = options.isThrottled
  }

  wait(ms: number): Promise<void> {
    return this.#options.timing.wait(ms, this.#options.signal)
  }

  json<Answer>(
    url: string,
    shape: z.ZodType<Answer>,
    { body, retriesBadFormat, triesOnce }: JsonCall = {},
  ): Promise<Answer> {
    const headers = {
      authorization: `Basic ${Buffer.from(this.#options.key).toString('base64')}`,
      accept: 'application/json',
      'accept-encoding': 'gzip',
      ...(body && { 'content-type': 'application/json' }),
    }
    return this.#withRetries(
      async () => {
        const timeout = AbortSignal.timeout(this.#options.timing.answerLimitMs)
        try {
          const sent = body && Buffer.from(JSON.stringify(body))
          const answer = await this.#open(url, { method: body ? 'POST' : 'GET', headers, body: sent }, [
            timeout,
          ])
          const parsed = shape.safeParse(await jsonOf(answer, ANSWER_MAX_BYTES))
          if (parsed.success) return parsed.data
          throw new CallFailure("the answer is not in WakaTime's format", {
            status: answer.statusCode,
            isTemporary: retriesBadFormat,
          })
        } catch (error) {
          throw this.#explain(error, [timeout])
        }
      },
      triesOnce ? 0 : BACKOFF_MS.length,
    )
  }

  /** Sends no key, because the URL is signed and may point to another host. */
  download(url: string): Promise<Download> {
    return this.#withRetries(async () => {
      const { answerLimitMs, downloadLimitMs } = this.#options.timing
      // The headers have a shorter limit than the body, so their timer must be cancellable.
      const noHeaders = new AbortController()
      const timer = setTimeout(() => noHeaders.abort(), answerLimitMs)
      const timeouts = [noHeaders.signal, AbortSignal.timeout(downloadLimitMs)]
      const explain = (error: unknown): unknown => this.#explain(error, timeouts)
      try {
        return downloadOf(await this.#open(url, { method: 'GET' }, timeouts), explain)
      } catch (error) {
        throw explain(error)
      } finally {
        clearTimeout(timer)
      }
    })
  }

  /** What to throw for a failed call. Holding `timeouts` also keeps Node 20 from collecting them unfired. */
  #explain(error: unknown, timeouts: AbortSignal[]): unknown {
    if (this.#options.signal.aborted) return this.#options.signal.reason
    if (!timeouts.some(timeout => timeout.aborted)) return failureOfError(error)
    return new CallFailure('the server took too long to answer', { isTemporary: true })
  }

  async #open(
    address: string,
    request: Omit<OutsideRequest, 'signal'>,
    timeouts: AbortSignal[],
  ): Promise<IncomingMessage> {
    this.#options.signal.throwIfAborted()
    const headers = { 'user-agent': 'Stint', ...request.headers }
    const signal = AbortSignal.any([this.#options.signal, ...timeouts])
    const { answer, url } = await followOutside(
      address,
      { ...request, headers, signal },
      this.#options.policy,
    )
    const { statusCode = 0 } = answer
    if (statusCode >= 200 && statusCode < 300) return answer
    answer.destroy()
    if (statusCode === 401 && url.origin !== new URL(address).origin) {
      const cause = `the server redirects to ${url.origin}, and the key goes only to the address that you enter`
      throw new CallFailure(cause)
    }
    throw failureOfStatus(answer, this.#options.clock.now())
  }

  async #withRetries<Result>(call: () => Promise<Result>, retriesMax = BACKOFF_MS.length): Promise<Result> {
    for (let retries = 0; ; retries++) {
      const waitMs = Math.max(
        this.#retryAfterMs,
        BACKOFF_MS[retries - 1] ?? 0,
        this.#isThrottled ? THROTTLE_MS : 0,
      )
      this.#retryAfterMs = 0
      if (waitMs > 0) await this.wait(waitMs)
      try {
        return await call()
      } catch (error) {
        if (!(error instanceof CallFailure) || !error.facts.isTemporary) throw error
        const { status, retryAfterMs = 0 } = error.facts
        if (retryAfterMs > RETRY_AFTER_MAX_MINUTES * MINUTE_MS) {
          const cause = `the server asks for a pause of over ${RETRY_AFTER_MAX_MINUTES} minutes`
          throw new CallFailure(cause, { endsImport: true })
        }
        this.#retryAfterMs = retryAfterMs
        this.#isThrottled ||= status === 429
        if (retries === retriesMax) throw error
      }
    }
  }
}

function downloadOf(answer: IncomingMessage, explain: (error: unknown) => unknown): Download {
  const size = Number(answer.headers['content-length'])
  const { socket } = answer
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      let unpackedBytes = 0
      for await (const chunk of bodyOf(answer, DOWNLOAD_MAX_BYTES)) {
        unpackedBytes += chunk.length
        if (isTooDense(unpackedBytes, socket.bytesRead))
          throw new CallFailure('it unpacks to far more than any export does')
        yield chunk
      }
    } catch (error) {
      throw explain(error)
    }
  }
  return {
    bytes: bytes(),
    progress: () => (size > 0 ? Math.min(1, socket.bytesRead / size) : 0),
    close: () => answer.destroy(),
  }
}
