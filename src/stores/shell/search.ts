import { dateToDay, dayToDate } from '../../shared/time'

const DATES_MAX = 3
const YEAR = /^\d{4}$/

function simplify(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
}

function wordsOf(text: string): string[] {
  return simplify(text)
    .split(/[\s.,]+/)
    .filter(Boolean)
}

/** Whether the label holds every word, whatever their case and accents. */
export function matches(label: string, wanted: string): boolean {
  const simple = simplify(label)
  return simplify(wanted)
    .split(/\s+/)
    .every(word => simple.includes(word))
}

/** An exact label comes first, then those that begin with the search. The rest keep their order. */
export function bestFirst<Item extends { label: string }>(items: Item[], wanted: string): Item[] {
  const start = simplify(wanted)
  const rank = ({ label }: Item): number =>
    simplify(label) === start ? 0 : simplify(label).startsWith(start) ? 1 : 2
  return items.toSorted((a, b) => rank(a) - rank(b))
}

interface DateWording {
  today: string
  /** Whether 3/1 is the first of March. The other reading is offered second. */
  isMonthFirst: boolean
  /** A date in words, with its year. */
  nameOf: (date: string, daysAgo: number) => string
}

/** The dates that a search can mean. Without a year, it means the past twelve months, newest first. */
export function findDates(wanted: string, wording: DateWording): string[] {
  const numbers = /^(\d{1,4})[./-](\d\d?)(?:[./-](\d{1,4})?)?$/.exec(wanted)
  if (numbers) return datesInFigures(numbers.slice(1), wording)
  return wanted.length < 3 ? [] : datesInWords(wordsOf(wanted), wording)
}

function datesInFigures(
  [first = '', second = '', third]: (string | undefined)[],
  wording: DateWording,
): string[] {
  const dateOf = (...parts: string[]): string => parts.map(part => part.padStart(2, '0')).join('-')
  if (YEAR.test(first)) return [dateOf(first, second, third ?? '1')].filter(isDate)

  const { today, isMonthFirst } = wording
  const thisYear = Number(today.slice(0, 4))
  const years = third ? [third.length === 2 ? `20${third}` : third] : [thisYear, thisYear - 1].map(String)
  const readings = [dateOf(first, second), dateOf(second, first)]
  const dates = (isMonthFirst ? readings : readings.reverse()).flatMap(
    monthAndDay =>
      years.map(year => `${year}-${monthAndDay}`).find(date => isDate(date) && (third ?? date <= today)) ??
      [],
  )
  return [...new Set(dates)]
}

function datesInWords(words: string[], { today, nameOf }: DateWording): string[] {
  const year = words.find(word => YEAR.test(word))
  const last = year && year !== today.slice(0, 4) ? `${year}-12-31` : today
  if (words.length === 0 || !isDate(last)) return []
  const days = Array.from({ length: 366 }, (_, index) => dateToDay(last) - index)
  const isMatch = (day: number): boolean => {
    const name = wordsOf(nameOf(dayToDate(day), dateToDay(today) - day))
    // A number must match whole, or "1 March" would find the 12th too.
    return words.every(word =>
      name.some(part => (/^\d+$/.test(word) ? Number(part) === Number(word) : part.startsWith(word))),
    )
  }
  return days.filter(isMatch).slice(0, DATES_MAX).map(dayToDate)
}

/** Whether the date exists, within the years that the timeline shows. */
function isDate(date: string): boolean {
  const day = dateToDay(date)
  return day >= 0 && date < '2100' && dayToDate(day) === date
}
