import type { Activity } from '../activity/activity'
import { messageOf } from '../errors'
import { SettingsProblem } from '../privacy/problem'
import type { PrivacyRules } from '../privacy/rules'
import { detectProject } from '../project/detect-project'
import { languageName } from '../project/language'
import { normalisePath } from '../project/paths'
import type { Entry } from './entry'
import type { DiskQueue } from './queue'

export interface RecorderOptions {
  queue: DiskQueue
  userAgent: string
  rules: () => PrivacyRules | SettingsProblem
  onQueued: () => void
  onDiskError: (message: string) => void
}

/** Adds project and language to activity and puts it in the queue, in order. */
export class Recorder {
  #turn: Promise<void> = Promise.resolve()
  /** Entries that the disk refused. They are written with the next one. */
  #unwritten: Entry[] = []

  constructor(private readonly options: RecorderOptions) {}

  record(activity: Activity): void {
    this.#turn = this.#turn.then(() => this.#store(activity))
  }

  /** Resolves once everything recorded so far has been handled. */
  finished(): Promise<void> {
    return this.#turn
  }

  async #store({ place, ...activity }: Activity): Promise<void> {
    const entry: Entry = {
      ...activity,
      kind: place.kind,
      path: normalisePath(place.path),
      project: await detectProject(place),
      workspaceFolder: place.workspaceFolder && normalisePath(place.workspaceFolder),
      language: place.languageId && languageName(place.languageId),
      position: place.position,
      userAgent: this.options.userAgent,
    }
    try {
      const rules = this.options.rules()
      if (rules instanceof SettingsProblem) throw rules
      if (rules.excludes(entry)) return
      entry.hidden = rules.hides(entry)
    } catch {
      // With broken settings the entry is kept as it is: the sender waits until they are fixed.
    }

    this.#unwritten.push(entry)
    try {
      await this.options.queue.add(this.#unwritten)
      this.#unwritten = []
      this.options.onQueued()
    } catch (error) {
      this.options.onDiskError(`Could not write to the queue: ${messageOf(error)}`)
    }
  }
}
