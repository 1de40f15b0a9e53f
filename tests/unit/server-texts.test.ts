import { readdirSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { createTranslator } from '../../src/i18n/translator'
import { LOCALES } from '../../src/shared/choices'
import { findServerTexts } from '../support/server-texts'

const LANGUAGES = LOCALES.filter(locale => locale !== 'en')

const catalogOf = async locale => (await import(`../../src/i18n/translations/${locale}.ts`)).default.server
const withoutNames = text => text.replace(/\{\w*\}/g, '{}')
const placeholdersOf = text => text.match(/\{\w+\}/g)?.sort() ?? []

let found
beforeAll(() => void (found = findServerTexts()))

test('only two places pass on a text that is not written out in the source', () => {
  expect(found.untraced).toEqual([
    // Another `ApiError`'s message, which is found where it is thrown.
    'server/features/invoices/own-check.ts: error.message',
    // Fastify's words for a malformed request, which the app does not send.
    'server/platform/http/errors.ts: error.message',
  ])
})

describe.each(LANGUAGES)('%s', locale => {
  test('translates every text of the server, and no other', async () => {
    const keys = Object.keys(await catalogOf(locale)).filter(key => !key.startsWith('field:'))
    const translated = new Set(keys.map(withoutNames))
    const sent = new Set(found.texts.map(withoutNames))
    expect({
      missing: [...sent].filter(text => !translated.has(text)),
      unused: keys.filter(key => !sent.has(withoutNames(key))),
    }).toEqual({ missing: [], unused: [] })
  })

  test('has the entries of the other languages, each with its placeholders, and none hides another', async () => {
    const filesOf = language => readdirSync(`src/i18n/translations/${language}/server`)
    const catalog = await catalogOf(locale)
    expect(filesOf(locale)).toEqual(filesOf(LANGUAGES[0]))
    expect(Object.keys(catalog).sort()).toEqual(Object.keys(await catalogOf(LANGUAGES[0])).sort())
    const translate = createTranslator(catalog, locale)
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
  ['A text of a newer server', 'A text of a newer server'],
  ['constructor', 'constructor'],
])('translates %j', async (english, german) => {
  expect(createTranslator(await catalogOf('de'), 'de')(english)).toBe(german)
})
