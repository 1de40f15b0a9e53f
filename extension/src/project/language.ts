import { KNOWN_LANGUAGES, LANGUAGE_SYNONYMS } from '../../../src/shared/language-names'

/** The display name of an editor mode. The mode outranks the file's extension, which can mislead. */
export function languageName(languageId: string): string {
  const key = languageId.toLowerCase()
  const known = KNOWN_LANGUAGES.get(LANGUAGE_SYNONYMS.get(key) ?? key)
  return known ?? languageId.charAt(0).toUpperCase() + languageId.slice(1)
}
