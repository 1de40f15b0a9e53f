import {
  ACHIEVEMENT_IDS,
  type AchievementId,
  ACHIEVEMENTS,
  LANGUAGE_MIN_MS,
  type Measure,
} from '../../../src/shared/achievements'
import type { Day } from '../../../src/shared/time'
import { addTo } from '../../time/rule/measure'
import { knownLanguage, languageKey } from '../../time/rule/names'
import type { HistoryData, LanguageTime } from './history'

/** The time of one day in one project and language. */
export interface HistoryRow {
  day: Day
  project_id: number
  language_key: string
  language: string | null
  duration_ms: number
}

const NO_LANGUAGE = languageKey(null)

/** Adds up a user's time, and notes the day on which each achievement was earned. */
export class HistoryTally {
  readonly #days = new Map<Day, number>()
  readonly #earnedOn = new Map<AchievementId, Day>()
  readonly #measures: Record<Measure, number> = {
    totalMs: 0,
    longestStreak: 0,
    activeDays: 0,
    longestSessionMs: 0,
    languageCount: 0,
    longestProjectMs: 0,
  }

  readonly #byLanguage = new Map<string, number>()
  readonly #byProject = new Map<number, { durationMs: number; byLanguage: Map<string, number> }>()
  readonly #spellings = new Map<string, string>()
  #streak = 0

  /** Rows must be added in day order, so that each achievement gets the right date. */
  add(row: HistoryRow): void {
    const measures = this.#measures
    if (!this.#days.has(row.day)) {
      this.#streak = this.#days.has(row.day - 1) ? this.#streak + 1 : 1
      measures.longestStreak = Math.max(measures.longestStreak, this.#streak)
      measures.activeDays++
    }
    addTo(this.#days, row.day, row.duration_ms)
    measures.totalMs += row.duration_ms
    this.#addToLanguage(row)
    this.#addToProject(row)
    this.#award(row.day)
  }

  /** `day` is when the session reached the achievement's length, or else when it ended. */
  addSession(day: Day, durationMs: number): void {
    this.#measures.longestSessionMs = Math.max(this.#measures.longestSessionMs, durationMs)
    this.#award(day)
  }

  toData(): HistoryData {
    return {
      days: [...this.#days],
      earnedOn: [...this.#earnedOn],
      measures: this.#measures,
      languages: this.#rank(this.#byLanguage),
      otherLanguage: this.#spell(NO_LANGUAGE),
      projects: [...this.#byProject].map(([id, { durationMs, byLanguage }]) => [
        id,
        { duration: durationMs, languages: this.#rank(byLanguage) },
      ]),
    }
  }

  #addToLanguage({ language_key: key, language, duration_ms }: HistoryRow): void {
    const beforeMs = this.#byLanguage.get(key) ?? 0
    this.#byLanguage.set(key, beforeMs + duration_ms)
    const isReached = beforeMs < LANGUAGE_MIN_MS && beforeMs + duration_ms >= LANGUAGE_MIN_MS
    if (isReached && key !== NO_LANGUAGE) this.#measures.languageCount++
    // As in the reports, the spelling that sorts first is used.
    const spelling = this.#spellings.get(key)
    if (language !== null && (spelling === undefined || language < spelling))
      this.#spellings.set(key, language)
  }

  #addToProject({ project_id, language_key, duration_ms }: HistoryRow): void {
    const project = this.#byProject.get(project_id) ?? {
      durationMs: 0,
      byLanguage: new Map<string, number>(),
    }
    this.#byProject.set(project_id, project)
    project.durationMs += duration_ms
    addTo(project.byLanguage, language_key, duration_ms)
    this.#measures.longestProjectMs = Math.max(this.#measures.longestProjectMs, project.durationMs)
  }

  #award(day: Day): void {
    for (const id of ACHIEVEMENT_IDS) {
      const { measure, target } = ACHIEVEMENTS[id]
      if (this.#measures[measure] >= target && !this.#earnedOn.has(id)) this.#earnedOn.set(id, day)
    }
  }

  #rank(byLanguage: Map<string, number>): LanguageTime[] {
    return [...byLanguage]
      .filter(([key]) => key !== NO_LANGUAGE)
      .map(([key, duration]) => ({ name: this.#spell(key), duration }))
      .sort((a, b) => b.duration - a.duration || (a.name < b.name ? -1 : 1))
  }

  #spell(key: string): string {
    return knownLanguage(key) ?? this.#spellings.get(key) ?? key
  }
}
