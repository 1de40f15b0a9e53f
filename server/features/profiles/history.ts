import type { AchievementId, Measure } from '../../../src/shared/achievements'
import type { ProfileAgents } from '../../../src/shared/api/profiles'
import type { Day } from '../../../src/shared/time'

export interface LanguageTime {
  name: string
  duration: number
}

interface ProjectTime {
  duration: number
  languages: LanguageTime[]
}

/** A history as a read thread sends it. Each list of languages is ranked, and leaves out time without one. */
export interface HistoryData {
  days: [Day, number][]
  earnedOn: [AchievementId, Day][]
  measures: Record<Measure, number>
  languages: LanguageTime[]
  /** The name under which the remaining time is listed. */
  otherLanguage: string
  projects: [id: number, ProjectTime][]
  agents?: ProfileAgents
}

/**
 * A user's time, reduced to what a profile shows. It holds no project names or privacy settings, so it stays
 * valid until the timeline's revision changes.
 */
export class History {
  /** Private unless the owner has turned on `showAgents`. */
  readonly agents: ProfileAgents | undefined
  /** Only days with time, in order. */
  readonly days: Map<Day, number>
  readonly earnedOn: Map<AchievementId, Day>
  readonly measures: Record<Measure, number>

  readonly #languages: LanguageTime[]
  readonly #otherLanguage: string
  readonly #projects: Map<number, ProjectTime>

  constructor(data: HistoryData) {
    this.agents = data.agents
    this.days = new Map(data.days)
    this.earnedOn = new Map(data.earnedOn)
    this.measures = data.measures
    this.#languages = data.languages
    this.#otherLanguage = data.otherLanguage
    this.#projects = new Map(data.projects)
  }

  /** A streak that reaches yesterday still counts, because today is not over. */
  streakOn(today: Day): number {
    const last = this.days.has(today) ? today : today - 1
    let length = 0
    while (this.days.has(last - length)) length++
    return length
  }

  /** The time of each of the `length` days that end on `last`. */
  daysUpTo(last: Day, length: number): { day: Day; duration: number }[] {
    return Array.from({ length }, (_, index) => {
      const day = last - length + 1 + index
      return { day, duration: this.days.get(day) ?? 0 }
    })
  }

  durationUpTo(last: Day, length: number): number {
    return this.daysUpTo(last, length).reduce((sum, { duration }) => sum + duration, 0)
  }

  /**
   * Languages by time, largest first. Those past `limit` are grouped as Other, so the list sums to the total.
   */
  languages(limit: number): LanguageTime[] {
    const named = this.#languages.slice(0, limit)
    const otherMs = named.reduce((rest, { duration }) => rest - duration, this.measures.totalMs)
    return otherMs > 0 ? [...named, { name: this.#otherLanguage, duration: otherMs }] : named
  }

  project(id: number): ProjectTime {
    return this.#projects.get(id) ?? { duration: 0, languages: [] }
  }

  /** Roughly how many entries it keeps in memory. */
  get size(): number {
    return 1 + this.days.size + this.#languages.length + this.#projects.size
  }
}
