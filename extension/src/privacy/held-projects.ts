import { SettingsProblem } from './problem'

/** The projects that wait, during one pass over a queue, because one of their rules cannot be used. */
export class HeldProjects {
  /** By root folder. */
  readonly #problems = new Map<string | undefined, SettingsProblem>()

  /**
   * Sorts entries into what can be sent and what must wait. `applyRules` gives nothing for an excluded entry.
   * A held project's rules are not tried again, because a slow pattern would freeze the editor for each entry.
   */
  sort<Entry extends { project?: { root?: string } }, Sent>(
    entries: Entry[],
    applyRules: (entry: Entry) => Sent | undefined,
  ): { ready: Sent[]; waiting: Entry[] } {
    const ready: Sent[] = []
    const waiting: Entry[] = []
    for (const entry of entries) {
      const root = entry.project?.root
      try {
        const sent = !this.#problems.has(root) && applyRules(entry)
        if (sent) ready.push(sent)
      } catch (error) {
        if (!(error instanceof SettingsProblem)) throw error
        this.#problems.set(root, error)
      }
      if (this.#problems.has(root)) waiting.push(entry)
    }
    return { ready, waiting }
  }

  throwFirstProblem(): void {
    const [problem] = this.#problems.values()
    if (problem) throw problem
  }
}
