import { readdirSync, readFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { LOCALES } from '../../src/shared/choices'
import { findServerTexts } from '../support/server-texts'

const LANGUAGES = LOCALES.filter(locale => locale !== 'en')

function catalogOf(locale) {
  const folder = `src/i18n/translations/${locale}/server`
  return Object.assign(
    {},
    ...readdirSync(folder).map(file => JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'))),
  )
}

const translatorOf = async locale =>
  (await import(`../../src/i18n/translations/${locale}.ts`)).default.server.translate
const withoutNames = text => text.replace(/\{\w*\}/g, '{}')
const placeholdersOf = text => text.match(/\{\w+\}/g)?.sort() ?? []

let found
beforeAll(() => void (found = findServerTexts()))

test('a text that is not written out in the source is one that was found elsewhere', () => {
  expect(found.untraced.sort()).toEqual([
    'server/edges/imports/files/other-kinds.ts: otherKind[1]',
    'server/edges/imports/files/problems.ts: this.reason',
    'server/edges/imports/files/read-file.ts: error.message',
    'server/edges/imports/run-import.ts: error.message',
    "server/edges/imports/servers/answers.ts: error.message.replace(/^The/, 'the')",
    'server/features/invoices/own-check.ts: error.message',
    // The exception: Fastify's words for a malformed request, which the app does not send.
    'server/platform/http/errors.ts: error.message',
  ])
})

describe.each(LANGUAGES)('%s', locale => {
  test('translates every text of the server, and no other', () => {
    const keys = Object.keys(catalogOf(locale)).filter(key => !key.startsWith('field:'))
    const translated = new Set(keys.map(withoutNames))
    const sent = new Set(found.texts.map(withoutNames))
    expect({
      missing: [...sent].filter(text => !translated.has(text)),
      unused: keys.filter(key => !sent.has(withoutNames(key))),
    }).toEqual({ missing: [], unused: [] })
  })

  test('has the entries of the other languages, each with its placeholders, and none hides another', async () => {
    const catalog = catalogOf(locale)
    expect(Object.keys(catalog).sort()).toEqual(Object.keys(catalogOf(LANGUAGES[0])).sort())
    const translate = await translatorOf(locale)
    const filled = text => text.replace(/\{(\w+)\}/g, '<$1>')
    for (const [english, translation] of Object.entries(catalog)) {
      expect(placeholdersOf(translation), english).toEqual(placeholdersOf(english))
      expect(translate(filled(english))).toBe(filled(translation))
    }
  })
})

test.each([
  ['Password must be at least 6 characters', 'Passwort: muss mindestens 6 Zeichen haben'],
  ['extraItems.0.unitPrice must be at most 1000000.5', 'Einzelpreis: darf höchstens 1.000.000,5 sein'],
  ['emails.2 is required', 'E-Mail-Adressen: muss angegeben werden'],
  ['lineno must be a number', 'lineno: muss eine Zahl sein'],
  ['An account can hold 5,000 invoices', 'Ein Konto kann 5.000 Rechnungen haben'],
  ['You have no project called "$& {name}\n1,000"', 'Du hast kein Projekt namens „$& {name}\n1,000“'],
  ['You have no project called "Goal not found"', 'Du hast kein Projekt namens „Goal not found“'],
  ['entity must be text; time must be a number', 'entity: muss Text sein; time: muss eine Zahl sein'],
  ['a.csv, line 1200 ("Goal not found")', 'a.csv, Zeile 1.200 ("Goal not found")'],
  ['a.csv: The file is empty.', 'a.csv: Die Datei ist leer.'],
  [
    '3 days could not be fetched: 2026-01-02 (the connection failed); 2026-01-05 to 2026-01-06 (the address must be an https address). What did arrive is stored, and importing again doubles nothing',
    '3 Tage konnten nicht abgerufen werden: 2026-01-02 (die Verbindung ist fehlgeschlagen); 2026-01-05 bis 2026-01-06 (Die Adresse muss eine https-Adresse sein). Was ankam, ist gespeichert, und ein neuer Import verdoppelt nichts',
  ],
  ['A text of a newer server', 'A text of a newer server'],
  ['constructor', 'constructor'],
])('translates %j', async (english, german) => {
  expect((await translatorOf('de'))(english)).toBe(german)
})
