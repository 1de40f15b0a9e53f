import { rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Place } from '../activity/activity'
import type { Cancel, Clock } from '../clock'
import type { Api } from '../delivery/api'
import type { Connection } from '../delivery/connection'
import { DiskQueue } from '../delivery/queue'
import { messageOf } from '../errors'
import type { Alias } from '../privacy/aliases'
import { HeldProjects } from '../privacy/held-projects'
import { SettingsProblem } from '../privacy/problem'
import type { PrivacyRules } from '../privacy/rules'
import { findUp } from '../project/files'
import { checkoutAt } from '../project/git'
import { normalisePath } from '../project/paths'
import { CommitEntry, toSentCommit } from './entry'
import { CommitFinder } from './finder'

const EVERY_MS = 20_000

export interface ReporterOptions {
  clock: Clock
  storage: string
  api: Api
  alias: Alias
  connection: () => Connection | undefined
  settings: () => { sendsCommits: boolean; isPaused: boolean; rules: PrivacyRules | SettingsProblem }
  /** The workspace's folders on disk. Undefined while it is not trusted, as git is then not run. */
  folders: () => string[] | undefined
  warn: (message: string) => void
}

/** Reflog → CommitFinder → DiskQueue → server. Its queue is its own, so a commit never holds up a heartbeat. */
export class CommitReporter {
  readonly #queueFolder: string
  readonly #queue: DiskQueue<CommitEntry>
  readonly #finder: CommitFinder
  /** Folders that were worked in since the last turn, each with its workspace folder. */
  readonly #visited = new Map<string, string>()
  /** The checkouts to watch, each with its workspace folder. */
  readonly #roots = new Map<string, string>()
  /** The last warning of each step, so that a lasting fault is logged once. */
  readonly #warnings = new Map<string, string>()
  #turn: Promise<void> = Promise.resolve()
  #cancelTimer: Cancel | undefined
  #isStopped = false

  constructor(private readonly options: ReporterOptions) {
    const { storage, clock, warn } = options
    this.#queueFolder = join(storage, 'commit-queue')
    this.#queue = new DiskQueue(this.#queueFolder, clock, warn, CommitEntry)
    this.#finder = new CommitFinder(join(storage, 'commit-cursors'), clock)
  }

  /** Also watches the repository of a place, which may lie inside a workspace folder. */
  notice({ kind, path, isOnDisk, workspaceFolder }: Place): void {
    if (isOnDisk && workspaceFolder !== undefined)
      this.#visited.set(kind === 'file' ? dirname(path) : path, workspaceFolder)
  }

  /** Looks for new commits and sends them, at once and then on a timer. */
  sync(): Promise<void> {
    // The settings are read at once, so that a short pause is not lost behind a slow turn.
    const { sendsCommits, isPaused } = this.options.settings()
    this.#turn = this.#turn.then(async () => {
      if (!sendsCommits) await this.#attempt('discard commits', () => this.#discard())
      else {
        await this.#attempt('record commits', () => (isPaused ? this.#finder.end() : this.#record()))
        await this.#attempt('send commits', () => this.#deliver())
      }
      this.#visited.clear()
      this.#cancelTimer?.()
      if (sendsCommits && !this.#isStopped)
        this.#cancelTimer = this.options.clock.after(EVERY_MS, () => void this.sync())
    })
    return this.#turn
  }

  stop(): void {
    this.#isStopped = true
    this.#cancelTimer?.()
  }

  async #discard(): Promise<void> {
    await this.#finder.end()
    await rm(this.#queueFolder, { recursive: true, force: true })
  }

  async #record(): Promise<void> {
    await this.#finder.begin()
    const [{ rules }, folders] = [this.options.settings(), this.options.folders()]
    // The commits stay in the reflog until the settings are mended, or the workspace is trusted.
    if (rules instanceof SettingsProblem || !folders) return
    for (const [folder, workspaceFolder] of [
      ...folders.map(each => [each, each] as const),
      ...this.#visited,
    ]) {
      const checkout = await findUp(folder, checkoutAt)
      if (checkout) this.#roots.set(checkout.root, normalisePath(workspaceFolder))
    }
    for (const [root, workspaceFolder] of this.#roots) {
      await this.#attempt(`read the commits of ${root}`, async () => {
        const checkout = await checkoutAt(root)
        if (checkout)
          await this.#finder.read({ ...checkout, workspaceFolder }, rules, entries =>
            this.#queue.add(entries),
          )
      })
    }
  }

  async #deliver(): Promise<void> {
    const { api, alias, warn } = this.options
    const held = new HeldProjects()
    for await (const batch of this.#queue.batches()) {
      const [connection, { sendsCommits, rules }] = [this.options.connection(), this.options.settings()]
      if (!connection || !sendsCommits || rules instanceof SettingsProblem || this.#isStopped) return
      const { ready: commits, waiting } = held.sort(batch.entries, entry => toSentCommit(entry, rules, alias))
      // Settling would only write the same entries again.
      if (waiting.length > 0 && waiting.length === batch.entries.length) continue
      const results = commits.length > 0 ? await api.sendCommits(connection, commits) : []
      const rejected = results.filter(({ status }) => status === 400)
      for (const { body } of rejected) warn(`The server rejected a commit: ${JSON.stringify(body)}`)
      if (rejected.length + results.filter(({ status }) => status === 201).length < commits.length)
        throw new Error(`${connection.server} did not store all of them.`)
      await batch.settle(waiting)
    }
    held.throwFirstProblem()
  }

  async #attempt(what: string, work: () => Promise<void>): Promise<void> {
    try {
      await work()
      this.#warnings.delete(what)
    } catch (error) {
      const warning = `Could not ${what}: ${messageOf(error)}`
      if (this.#warnings.get(what) !== warning) this.options.warn(warning)
      this.#warnings.set(what, warning)
    }
  }
}
