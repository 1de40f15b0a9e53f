import { computed } from 'nanostores'
import { $locale } from '../../i18n/locale'
import type { Locale } from '../../shared/choices'
import { ianaName } from '../../shared/timezone'
import { remote, valueOf } from '../core/remote'
import { createZoneSearch } from './zone-search'

export interface Zone {
  name: string
  /** `Europe/Lisbon (GMT+01:00)`, with today's offset. */
  label: string
  /** Today's, such as `GMT+01:00`. */
  offset: string
  /** In the user's language, such as `Western European Time`. */
  genericName: string
  formerName?: string
}

export const COMMON_ZONES = ['UTC', 'EST', 'PST', 'GMT']

/** Some browsers still list these cities under the names they had. */
const RENAMED: Partial<Record<string, string>> = {
  'Africa/Asmera': 'Africa/Asmara',
  'America/Godthab': 'America/Nuuk',
  'Asia/Calcutta': 'Asia/Kolkata',
  'Asia/Katmandu': 'Asia/Kathmandu',
  'Asia/Rangoon': 'Asia/Yangon',
  'Asia/Saigon': 'Asia/Ho_Chi_Minh',
  'Atlantic/Faeroe': 'Atlantic/Faroe',
  'Europe/Kiev': 'Europe/Kyiv',
}

/** The common ones, then all that the browser knows. */
const $zones = computed($locale, locale => {
  const all = Intl.supportedValuesOf('timeZone').map(name => RENAMED[name] ?? name)
  return [...new Set([...COMMON_ZONES, ...all.sort()])].map(name => describeZone(name, locale))
})

export function deviceZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions()
  return RENAMED[timeZone] ?? timeZone
}

/** A large table, so it loads only with the picker. */
export const $places = remote({
  load: async () => (await import('@vvo/tzdb')).rawTimeZones,
  isPublic: true,
})

/** Gives the zones that a search matches, best first. */
export const $findZones = computed([$zones, $places, $locale], (zones, places, locale) =>
  createZoneSearch(zones, valueOf(places) ?? [], locale),
)

export function describeZone(name: string, locale: Locale): Zone {
  const timeZone = ianaName(name)
  const nameIn = (timeZoneName: 'longOffset' | 'longGeneric'): string =>
    new Intl.DateTimeFormat(locale, { timeZone, timeZoneName })
      .formatToParts()
      .find(part => part.type === 'timeZoneName')?.value ?? ''
  const place = timeZone === name ? name : `${name} · ${timeZone.replace(/^.*\//, '')}`
  const offset = nameIn('longOffset')
  return {
    name,
    label: `${place.replaceAll('_', ' ')} (${offset})`,
    offset,
    genericName: nameIn('longGeneric'),
    formerName: Object.keys(RENAMED).find(former => RENAMED[former] === name),
  }
}
