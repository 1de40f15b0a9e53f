import { isOneOf } from '../../../../src/shared/choices'
import { invalidInput } from '../../../platform/http/errors'
import { describeIssue } from '../../../platform/http/validation'
import { fold } from '../../../time/rule/names'
import { FILTER_NAMES, Narrowing } from '../read/filters'

const USUAL_RANGE = 'last_30_days'
const KEYS = ['interval', 'os', ...FILTER_NAMES] as const

/** Only a known key ends a value, because a project's name can contain slashes. */
const BOUNDARY = new RegExp(`/(?=(?:${KEYS.join('|')}):)`)

/**
 * Reads the end of a badge's address, such as `interval:today/project:shop`, in any order. It may begin with one
 * of `userNames`, because a snippet in Wakapi's settings repeats the user.
 */
export function parseSelectors(path: string, userNames: string[]): { range: string; filters: Narrowing } {
  const parts = path.replace(/\/$/, '').split(BOUNDARY)
  if (['', ...userNames].some(name => fold(name) === fold(parts[0] ?? ''))) parts.shift()
  const values = new Map<string, string>()
  for (const part of parts) {
    const [, key = '', value = ''] = /^([a-z_]+):(.+)$/s.exec(part) ?? []
    if (!isOneOf(KEYS, key))
      throw invalidInput('selector', `Each selector must be <key>:<value>, with one of ${KEYS.join(', ')}`)
    const name = key === 'os' ? 'operating_system' : key
    if (values.has(name)) throw invalidInput(name, `The address must name only one ${name}`)
    values.set(name, value)
  }
  const { data: filters, error } = Narrowing.safeParse(Object.fromEntries(values), { error: describeIssue })
  if (filters) return { range: values.get('interval') ?? USUAL_RANGE, filters }
  const field = String(error.issues[0]?.path[0])
  throw invalidInput(field, `${field} ${error.issues[0]?.message}`)
}
