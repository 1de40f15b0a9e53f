import { isDeepStrictEqual } from 'node:util'
import { BroadcastChannel } from 'node:worker_threads'
import type { FastifyReply } from 'fastify'
import { Piscina } from 'piscina'
import { SECOND_MS } from '../../../src/shared/time'
import { isPostgres, snapshot } from '../db/database'
import type { Db } from '../db/schema'
import { ApiError } from '../http/errors'
import { createKeyedQueue } from '../keyed-queue'
import { CLOSE_CHANNEL, type NamedRead, type ReadAnswer, type ReadRequest } from './named-read'

/** Two, so that one user's long read leaves a thread for everyone else. */
const THREADS = 2
/** An idle thread beyond the first ends, which gives its memory back. */
const IDLE_MS = 30 * SECOND_MS
const CLOSE_LIMIT_MS = 2 * SECOND_MS

/** Nobody's user id. Visitors take turns with each other, so they never hold up an owner or fill both threads. */
export const VISITORS = 0

/** One for the process. */
let pool: Piscina<ReadRequest, ReadAnswer> | undefined

function startPool(filename: string): Piscina<ReadRequest, ReadAnswer> {
  return (pool ??= new Piscina({
    filename,
    minThreads: 1,
    maxThreads: THREADS,
    idleTimeout: IDLE_MS,
    // A worker that waits on atomics would not hear the request to close.
    atomics: 'disabled',
  }))
}

const queue = createKeyedQueue()

/** Runs named reads. SQLite's driver is synchronous, so on the main thread a long one would hold up every request. */
export class Reader {
  #hasOpened = false

  /** Without `workerFile`, reads run on this thread. PostgreSQL's always do, as its driver does not block. */
  constructor(
    private readonly db: Db,
    private readonly dataDir: string,
    private readonly workerFile?: string,
  ) {}

  /** Starts a thread now, so that the first read need not wait for one. */
  warmUp(): void {
    if (this.workerFile && !isPostgres(this.db)) startPool(this.workerFile)
  }

  /** `userId` is the user who asks. One user's reads take turns. */
  async read<Args, Result>(read: NamedRead<Args, Result>, userId: number, args: Args): Promise<Result> {
    return JSON.parse(await this.#readJson(read, userId, args)) as Result
  }

  /** Sends the result as it comes from the worker, which spares this thread parsing and writing it. */
  async answer<Args>(
    reply: FastifyReply,
    read: NamedRead<Args, unknown>,
    userId: number,
    args: Args,
  ): Promise<void> {
    const json = await this.#readJson(read, userId, args)
    await reply.type('application/json; charset=utf-8').send(json)
  }

  /** Resolves once no worker has the database open, so that its log can be removed and the file replaced. */
  async close(): Promise<void> {
    if (!pool || !this.#hasOpened) return
    const channel = new BroadcastChannel(CLOSE_CHANNEL)
    let open = pool.threads.length
    await new Promise<void>(resolve => {
      setTimeout(resolve, CLOSE_LIMIT_MS).unref()
      channel.onmessage = message => {
        if (isDeepStrictEqual((message as { data: unknown }).data, [this.dataDir]) && --open === 0) resolve()
      }
      channel.postMessage(this.dataDir)
    })
    channel.close()
  }

  async #readJson<Args>(read: NamedRead<Args, unknown>, userId: number, args: Args): Promise<string> {
    const { db, dataDir, workerFile } = this
    if (!workerFile || isPostgres(db)) return JSON.stringify(await snapshot(db, tx => read.run(tx, args)))
    this.#hasOpened = true
    const workers = startPool(workerFile)
    const answer = await queue(db, userId, () => workers.run({ dataDir, name: read.name, args }))
    if ('json' in answer) return answer.json
    const { isApiError, ...fields } = answer.fields as ApiError & { isApiError: boolean }
    throw isApiError
      ? new ApiError(fields.statusCode, fields.code, answer.error.message, fields.details)
      : Object.assign(answer.error, fields)
  }
}
