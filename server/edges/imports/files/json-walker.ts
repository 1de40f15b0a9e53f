import type { ImportError } from '../records'
import { parseJson, ValueScanner } from './json-value'
import { damaged, shown } from './problems'

/**
 * Where a value lies: `$` is the document, `$.days[]` any item of its list `days`. Containers are named with
 * their bracket when they open and close, as in `$.days[` and `$.days[]{`.
 */
export interface Plan {
  /** Containers to walk through, so that they can be of any size. */
  enter: ReadonlySet<string>
  /** Values to parse. All others are skipped. */
  take: ReadonlySet<string>
}

export type JsonEvent =
  | { kind: 'open' | 'close' | 'skip'; path: string }
  /** `value` is a `BadValue` if it could not be parsed. */
  | { kind: 'value'; path: string; value: unknown }

interface Container {
  name: string
  closer: '}' | ']'
  path: string
  childPath: string
}

/** Whitespace, with the byte-order mark and Ctrl-Z that concatenating files on Windows leaves behind. */
const BLANKS = ' \n\r\t\ufeff\x1a'
const BLANK_RUN = new RegExp(`[${BLANKS}]*`, 'y')
const VALUE_START = /["{[\dtfnNI-]/

/** Walks JSON that arrives in pieces, buffering only the current value. */
export class JsonWalker {
  private readonly containers: Container[] = []
  private expected: 'value' | 'key' | 'colon' | 'comma' = 'value'
  private scanner: ValueScanner | undefined
  private linesBefore = 0

  constructor(private readonly plan: Plan) {}

  get isInsideDocument(): boolean {
    return this.containers.length > 0 || this.scanner !== undefined
  }

  *read(text: string): Generator<JsonEvent> {
    let at = 0
    while (at < text.length) {
      let event: JsonEvent | undefined
      if (this.scanner) {
        at = this.scanner.scan(text, at)
        if (at < 0) break
        event = this.endValue(this.scanner.text)
      } else if (BLANKS.includes(text.charAt(at))) at = skipBlanks(text, at)
      else if (this.startValue(text.charAt(at))) continue
      else event = this.readPunctuation(text, at++)
      if (event) yield event
    }
    this.linesBefore += countLineBreaks(text)
  }

  private get path(): string {
    return this.containers.at(-1)?.childPath ?? '$'
  }

  private startValue(character: string): boolean {
    if (this.expected === 'key' && character === '"') this.scanner = new ValueScanner(true)
    if (this.expected === 'value' && this.containers.length > 0 && VALUE_START.test(character)) {
      if (!this.plan.enter.has(this.path + character))
        this.scanner = new ValueScanner(this.plan.take.has(this.path))
    }
    return this.scanner !== undefined
  }

  private endValue(text: string | null): JsonEvent | undefined {
    this.scanner = undefined
    const container = this.containers.at(-1)
    if (container && this.expected === 'key') {
      const key = parseJson(text)
      container.childPath = `${container.path}.${typeof key === 'string' ? key.toLowerCase() : ''}`
      this.expected = 'colon'
      return undefined
    }
    this.expected = 'comma'
    const { path } = this
    return this.plan.take.has(path) ? { kind: 'value', path, value: parseJson(text) } : { kind: 'skip', path }
  }

  private readPunctuation(text: string, at: number): JsonEvent | undefined {
    const character = text.charAt(at)
    const container = this.containers.at(-1)
    const nextInside = container?.closer === '}' ? 'key' : 'value'

    if (this.expected === 'value' && this.plan.enter.has(this.path + character)) return this.open(character)
    if (character === container?.closer && (this.expected === 'comma' || this.expected === nextInside)) {
      this.containers.pop()
      this.expected = this.containers.length > 0 ? 'comma' : 'value'
      return { kind: 'close', path: container.name }
    }
    if (this.expected === 'colon' && character === ':') this.expected = 'value'
    else if (this.expected === 'comma' && character === ',') this.expected = nextInside
    else throw this.unexpected(text, at)
    return undefined
  }

  private open(bracket: string): JsonEvent {
    const { path } = this
    const name = path + bracket
    this.containers.push({ name, path, closer: bracket === '{' ? '}' : ']', childPath: `${path}[]` })
    this.expected = bracket === '{' ? 'key' : 'value'
    return { kind: 'open', path: name }
  }

  private unexpected(text: string, at: number): ImportError {
    const line = this.linesBefore + countLineBreaks(text.slice(0, at)) + 1
    const rest = text.slice(at).split(/[\r\n]/, 1)[0] ?? ''
    return damaged(`line ${line} is not valid JSON at "${shown(rest)}"`)
  }
}

/** Skips a whole run at once, because a packed file can hold megabytes of padding. */
function skipBlanks(text: string, start: number): number {
  BLANK_RUN.lastIndex = start
  BLANK_RUN.test(text)
  return BLANK_RUN.lastIndex
}

function countLineBreaks(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}
