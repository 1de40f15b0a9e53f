import type { Cancel, Clock } from '../clock'
import { messageOf } from '../errors'
import type { Alias } from '../privacy/aliases'
import { HeldProjects } from '../privacy/held-projects'
import { SettingsProblem } from '../privacy/problem'
import type { PrivacyRules } from '../privacy/rules'
import { type Api, ApiError, type ItemResult } from './api'
import type { Connection } from './connection'
import type { Entry } from './entry'
import { type Heartbeat, toHeartbeat } from './heartbeat'
import type { Batch, DiskQueue } from './queue'

const FIRST_RETRY_MS = 5000
const LONGEST_RETRY_MS = 300_000
/** Picks up time from other machines, a new day, and what a closed window left in the queue. */
const IDLE_SYNC_MS = 60_000
const TODAY_FRESH_MS = 20_000

type Outcome =
  | { state: 'disconnected' }
  | { state: 'online'; secondsToday: number }
  | { state: 'offline' | 'refused'; reason: string }
  | { state: 'bad-settings'; reason: string; file?: string }

export type DeliveryStatus = Outcome & { queued: number }

export interface SenderOptions {
  clock: Clock
  queue: DiskQueue
  api: Api
  alias: Alias
  connection: () => Connection | undefined
  rules: () => PrivacyRules | SettingsProblem
  onStatus: (status: DeliveryStatus) => void
  warn: (message: string) => void
}

/** Drains the queue, one request at a time, and backs off while that fails. */
export class Sender {
  #turn: Promise<void> = Promise.resolve()
  #isTurnWaiting = false
  #outcome: Outcome = { state: 'disconnected' }
  #failures = 0
  #isDue = true
  #today: { seconds: number; fetchedMs: number } | undefined
  #cancelTimer: Cancel | undefined
  #isStopped = false

  constructor(private readonly options: SenderOptions) {}

  /** Sends what is queued. While backing off it only updates the count. */
  sync(): Promise<void> {
    if (!this.#isTurnWaiting) {
      this.#isTurnWaiting = true
      this.#turn = this.#turn.then(() => this.#takeTurn())
    }
    return this.#turn
  }

  /** Tries at once, for when the token, the settings or the network have changed. */
  retryNow(): Promise<void> {
    this.#isDue = true
    this.#today = undefined
    return this.sync()
  }

  stop(): void {
    this.#isStopped = true
    this.#cancelTimer?.()
  }

  async #takeTurn(): Promise<void> {
    this.#isTurnWaiting = false
    if (this.#isStopped) return
    if (this.#isDue || this.#failures === 0) await this.#attempt()

    const { queue, onStatus, warn } = this.options
    let queued = 0
    try {
      await queue.compact()
      queued = await queue.length()
    } catch (error) {
      warn(`Could not read the queue: ${messageOf(error)}`)
    }
    onStatus({ ...this.#outcome, queued })
  }

  async #attempt(): Promise<void> {
    this.#isDue = false
    try {
      this.#outcome = await this.#drain().catch(asBadSettings)
      this.#failures = 0
    } catch (error) {
      const isRefused = error instanceof ApiError && error.status === 401
      this.#outcome = { state: isRefused ? 'refused' : 'offline', reason: messageOf(error) }
      this.#failures += 1
      this.#today = undefined
      this.options.warn(messageOf(error))
    }

    this.#cancelTimer?.()
    if (this.#isStopped) return
    const retryMs = Math.min(FIRST_RETRY_MS * 2 ** (this.#failures - 1), LONGEST_RETRY_MS)
    this.#cancelTimer = this.options.clock.after(this.#failures > 0 ? retryMs : IDLE_SYNC_MS, () => {
      this.#isDue = true
      void this.sync()
    })
  }

  async #drain(): Promise<Outcome> {
    const batches = this.options.queue.batches()
    const held = new HeldProjects()
    // The connection and the rules are read for each batch, so that a long drain notices a change.
    for (;;) {
      const connection = this.options.connection()
      if (!connection || this.#isStopped) return { state: 'disconnected' }
      const rules = this.options.rules()
      if (rules instanceof SettingsProblem) throw rules

      const { value: batch } = await batches.next()
      if (batch) {
        await this.#deliver(batch, connection, rules, held)
        continue
      }
      held.throwFirstProblem()
      return { state: 'online', secondsToday: await this.#secondsToday(connection) }
    }
  }

  async #deliver(
    batch: Batch,
    connection: Connection,
    rules: PrivacyRules,
    held: HeldProjects,
  ): Promise<void> {
    const { ready: items, waiting } = held.sort(batch.entries, entry => {
      const heartbeat = toHeartbeat(entry, rules, this.options.alias)
      return heartbeat && { entry, heartbeat }
    })
    // Settling would only write the same entries again.
    if (waiting.length > 0 && waiting.length === batch.entries.length) return
    const results = await this.#post(
      connection,
      items.map(item => item.heartbeat),
    )

    const keep: Entry[] = []
    items.forEach(({ entry }, index) => {
      const { status = 0, body } = results[index] ?? {}
      if (status === 400) this.options.warn(`The server rejected a heartbeat: ${JSON.stringify(body)}`)
      else if (status < 200 || status > 299) keep.push(entry)
    })
    await batch.settle([...waiting, ...keep])
    if (keep.length > 0)
      throw new Error(`${connection.server} did not store ${keep.length} of the heartbeats.`)
  }

  /** Halves a request that the server, or a proxy before it, finds too large. */
  async #post(connection: Connection, heartbeats: Heartbeat[]): Promise<(ItemResult | undefined)[]> {
    if (heartbeats.length === 0) return []
    try {
      const results = await this.options.api.send(connection, heartbeats)
      return heartbeats.map((_, index) => results[index])
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 413 || heartbeats.length === 1) throw error
      const half = Math.ceil(heartbeats.length / 2)
      const first = await this.#post(connection, heartbeats.slice(0, half))
      return [...first, ...(await this.#post(connection, heartbeats.slice(half)))]
    }
  }

  async #secondsToday(connection: Connection): Promise<number> {
    const now = this.options.clock.now()
    if (this.#today && Math.abs(now - this.#today.fetchedMs) < TODAY_FRESH_MS) return this.#today.seconds
    const seconds = await this.options.api.secondsToday(connection)
    this.#today = { seconds, fetchedMs: now }
    return seconds
  }
}

function asBadSettings(error: unknown): Outcome {
  if (error instanceof SettingsProblem)
    return { state: 'bad-settings', reason: error.message, file: error.file }
  throw error
}
