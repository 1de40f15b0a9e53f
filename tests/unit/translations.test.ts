import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { i18n } from '../../src/i18n/i18n'
import { LOCALES } from '../../src/shared/choices'

// Loading a group of messages registers its English.
import.meta.glob('../../src/i18n/messages/*.ts', { eager: true })

// The server's texts have a test of their own.
const GROUPS = Object.keys(i18n.cache.en).filter(group => group !== 'server')

/** What a translation must keep of a message: its plural forms and its placeholders. */
function shapeOf(message) {
  if (typeof message !== 'string')
    return Object.fromEntries(Object.entries(message).map(([key, each]) => [key, shapeOf(each)]))
  return message.trim() === '' ? 'empty' : [...new Set(message.match(/\{\w+\}/g))].sort()
}

describe.each(LOCALES.filter(locale => locale !== 'en'))('%s', locale => {
  const folder = `src/i18n/translations/${locale}`

  test('has no file without a group', () => {
    expect(readdirSync(folder).sort()).toEqual([...GROUPS.map(group => `${group}.json`), 'server'].sort())
  })

  test.each(GROUPS)('translates every message of %s, and no other', group => {
    expect(shapeOf(JSON.parse(readFileSync(`${folder}/${group}.json`, 'utf8')))).toEqual(
      shapeOf(i18n.cache.en[group]),
    )
  })
})
