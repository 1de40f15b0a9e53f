import { atom, computed } from 'nanostores'
import { isOneOf } from '../../shared/choices'
import { EXACT_FILTERS, type NameFilter, nameOfNone, type TableFilter } from '../../shared/report-groups'
import { callForData } from '../core/api'
import { remote } from '../core/remote'
import { $reportSpan } from './address'

export interface FilterChoice {
  value: string
  /** Labels have no duration, because they overlap. */
  duration?: number
}

/** The filter whose values are being chosen. */
export const $choosingFilter = atom<NameFilter>('project')

/** The values that have time in the report's range, whatever its filters. */
export const $filterChoices = remote({
  params: computed([$choosingFilter, $reportSpan], (name, span) => ({ name, span })),
  async load({ name, span }, signal): Promise<{ name: NameFilter; choices: FilterChoice[] }> {
    if (name === 'label') {
      const labels = await callForData('GET /labels', { signal })
      return { name, choices: [...labels.map(label => ({ value: label.name })), { value: '' }] }
    }
    const { rows } = await callForData('GET /reports', { query: { ...span, groupBy: [name] }, signal })
    return {
      name,
      choices: rows.map(row => ({ value: row[name] ?? nameOfNone(name), duration: row.duration })),
    }
  },
})

export function isSameValue(name: TableFilter, a: string, b: string): boolean {
  return isOneOf(EXACT_FILTERS, name) ? a === b : a.toLowerCase() === b.toLowerCase()
}

export function toggleValue(name: TableFilter, values: string[], value: string): string[] {
  const others = values.filter(each => !isSameValue(name, each, value))
  return others.length < values.length ? others : [...values, value]
}
