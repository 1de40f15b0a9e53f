import type { TableFilters } from '../../../../src/shared/api/reports'
import { isOneOf } from '../../../../src/shared/choices'
import {
  DATE_GROUPS,
  EXACT_FILTERS,
  NAME_FILTERS,
  nameOfNone,
  TABLE_FILTERS,
  type TableFilter,
} from '../../../../src/shared/report-groups'
import { spellTicket } from '../../../../src/shared/tickets'
import { dateToDay, type Day } from '../../../../src/shared/time'
import { fold, usualLanguageKey } from '../../../time/rule/names'
import { dateNamer } from './dates'
import type { Fact } from './facts'

export function usedFilters(filters: TableFilters): TableFilter[] {
  return TABLE_FILTERS.filter(filter => filters[filter] !== undefined)
}

/** Keeps the time that matches every filter, by any one of that filter's values. */
export function filterFacts(facts: Fact[], filters: TableFilters, weekStart: number): Fact[] {
  const byName = [...NAME_FILTERS, 'member' as const].flatMap(filter => {
    const matches = filters[filter] && nameMatcher(filter, filters[filter])
    if (!matches) return []
    return (fact: Fact) => matches(filter === 'label' ? fact.labels : [fact.names[filter] ?? ''])
  })
  const byDay = DATE_GROUPS.flatMap(group => {
    const nameOf = dateNamer(group, weekStart)
    const wanted = filters[group]?.map(date => (group === 'month' ? date : nameOf(dateToDay(date))))
    return wanted ? (day: Day) => wanted.includes(nameOf(day)) : []
  })
  const kept = facts.filter(fact => byName.every(test => test(fact)))
  if (byDay.length === 0) return kept
  return kept.map(fact => ({
    ...fact,
    days: new Map([...fact.days].filter(([day]) => byDay.every(test => test(day)))),
  }))
}

/** Returns a test of whether any of some names is among a filter's values. No name at all counts as an empty one. */
export function nameMatcher(filter: TableFilter, values: string[]): (names: string[]) => boolean {
  const keyOf = (name: string): string => {
    const filled = filter === 'ticket' ? spellTicket(name) : name || nameOfNone(filter)
    if (filter === 'language') return usualLanguageKey(filled)
    return isOneOf(EXACT_FILTERS, filter) ? filled.normalize() : fold(filled)
  }
  const wanted = new Set(values.map(keyOf))
  return names => (names.length > 0 ? names : ['']).some(name => wanted.has(keyOf(name)))
}
