import type { Locale } from './choices'

/** Here, not with the app's messages, because mail names them too. */
const NAMES = {
  firstHour: { en: 'First Hour', es: 'Primera hora', fr: 'Première heure', de: 'Erste Stunde' },
} satisfies Record<string, Record<Locale, string>>

export type AchievementId = keyof typeof NAMES

export function achievementName(id: AchievementId, locale: Locale): string {
  return NAMES[id][locale]
}
