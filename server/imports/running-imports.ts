import { ImportError } from './records'

export const INTERRUPTED =
  'The import was interrupted. Run it again: what it stored is kept, and nothing is counted twice'

interface Running {
  userId: number
  controller: AbortController
  ended: Promise<unknown>
}

/** The imports that this process is working on. */
export class RunningImports {
  readonly #byId = new Map<string, Running>()

  has(id: string): boolean {
    return this.#byId.has(id)
  }

  /** `work` must not throw. */
  start(id: string, userId: number, controller: AbortController, work: Promise<void>): void {
    this.#byId.set(id, { userId, controller, ended: work.finally(() => this.#byId.delete(id)) })
  }

  async ended(id: string): Promise<void> {
    await this.#byId.get(id)?.ended
  }

  /** Stops one user's import, or everyone's, and waits until it has let go of the database. */
  async stop(userId?: number): Promise<void> {
    const stopping = [...this.#byId.values()].filter(running => (userId ?? running.userId) === running.userId)
    for (const { controller } of stopping) controller.abort(new ImportError(INTERRUPTED))
    await Promise.all(stopping.map(running => running.ended))
  }
}
