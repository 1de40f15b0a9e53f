// wakatime-cli compiles a pattern with Go's regexp, and with regexp2 (.NET's syntax) if Go refuses it. JavaScript
// would read much of either without an error and match something else, so each token is translated or refused.
import { createContext, Script } from 'node:vm'

const POSIX_CLASSES: Partial<Record<string, string>> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  ascii: '\\x00-\\x7f',
  blank: '\\t ',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: '\\t-\\r ',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '0-9A-Fa-f',
}

const ESCAPE = String.raw`\\(?:[pP](?:\{[^}]*\}|\w)|x\{\w+\}|x\w\w|u\w{4}|k<\w+>|\d+|.?)`
const CLASS = String.raw`\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]`
const TOKENS = new RegExp(
  String.raw`\\Q.*?(?:\\E|$)|${ESCAPE}|${CLASS}|\(\?(?:P?<\w+>|<?[=!]|[a-zA-Z-]*[:)])|\{\d+(?:,\d*)?\}|.`,
  'gsu',
)
const CLASS_TOKENS = new RegExp(String.raw`\[:\^?\w+:\]|${ESCAPE}|.`, 'gsu')

/** The tokens that Go lacks: lookarounds, back references, `\Z` and `\u`. */
const ONLY_REGEXP2 = /^(\(\?<?[=!]|\\[1-9kZu])/
/** A token that stands for many characters, so that a hyphen beside it makes no range. */
const IS_SET = /^(\[:|\\[dDwWsSpP])/

/** regexp2 counts the letters and digits of every script, where Go and JavaScript count ASCII. */
const WORD = '\\p{L}\\p{Mn}\\p{Nd}\\p{Pc}'
const BOUNDARY = `(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}])`
const REGEXP2_IN_CLASS: Partial<Record<string, string>> = { d: '\\p{Nd}', D: '\\P{Nd}', w: WORD }
const REGEXP2_OUTSIDE: Partial<Record<string, string>> = {
  ...REGEXP2_IN_CLASS,
  w: `[${WORD}]`,
  W: `[^${WORD}]`,
  b: `(?:${BOUNDARY})`,
  B: `(?!${BOUNDARY})`,
}

const MATCH_LIMIT_MS = 250
const MATCH = new Script('expression.exec(text)')
let sandbox: object | undefined

export type Match = (text: string) => string[] | null

/** Throws if the pattern is invalid, or has no exact counterpart. Its match throws if it takes too long. */
export function compileGoPattern(pattern: string, { ignoresCase }: { ignoresCase: boolean }): Match {
  const tokens = pattern.match(TOKENS) ?? []
  const isRegexp2 = tokens.some(token => ONLY_REGEXP2.test(token))
  const caseFlagAt = tokens.findIndex(token => /^\(\?[msU]*i[a-zA-Z]*[:)]$/.test(token))
  // A flag for a part is applied to the whole, which only widens a pattern that negates nothing.
  const isPartial = caseFlagAt > 0 || tokens[caseFlagAt]?.endsWith(':')
  if (isPartial && !ignoresCase && /\(\?<?!|\[\^|\\P/.test(pattern)) throw unsupported('(?i) for a part')

  const source = tokens.map(token => translate(token, isRegexp2)).join('')
  const expression = compile(source, ignoresCase || caseFlagAt >= 0 ? 'isu' : 'su')
  // Go never backtracks, so a pattern that is harmless there can freeze the editor. A cloned repository can hold one.
  const canExplode = /\)[*+{]/.test(pattern) || tokens.filter(token => /^[*+?{|]/.test(token)).length > 3
  return canExplode ? text => matchInTime(expression, text) : text => expression.exec(text)
}

function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags)
  } catch (error) {
    // The message would quote the translation, which the user never wrote.
    throw new Error(String(error).replace(/^.*: /s, ''), { cause: error })
  }
}

function matchInTime(expression: RegExp, text: string): string[] | null {
  sandbox = Object.assign(sandbox ?? createContext(), { expression, text })
  try {
    return MATCH.runInContext(sandbox, { timeout: MATCH_LIMIT_MS }) as string[] | null
  } catch (error) {
    throw new Error('It takes too long to match', { cause: error })
  }
}

function translate(token: string, isRegexp2: boolean): string {
  if (token.startsWith('\\Q')) return token.slice(2).replace(/\\E$/, '').replace(/./gsu, literal)
  if (token.startsWith('\\')) return translateEscape(token, isRegexp2)
  if (token.startsWith('[') && token.length > 1) return translateClass(token, isRegexp2)
  if (token.startsWith('(?')) return translateGroup(token)
  return /^[{}\]]$/.test(token) ? literal(token) : token
}

function translateGroup(token: string): string {
  const flags = /^\(\?([a-zA-Z-]*)[:)]$/.exec(token)?.[1]
  if (flags === undefined) return token.replace('?P<', '?<')
  // A path has no line breaks, and greed does not decide whether a pattern matches.
  if (!/^[imsU]*(-[msU]+)?$/.test(flags)) throw unsupported(token)
  return token.endsWith(':') ? '(?:' : ''
}

function translateEscape(token: string, isRegexp2: boolean): string {
  const name = token.slice(1)
  if (name === 'A') return '^'
  if (name === 'z' || name === 'Z') return '$'
  const unicode = isRegexp2 ? REGEXP2_OUTSIDE[name] : undefined
  return unicode ?? (/^([bB1-9]|k<\w+>)$/.test(name) ? token : translateCharacter(token))
}

function translateClass(token: string, isRegexp2: boolean): string {
  const opening = token.startsWith('[^') ? '[^' : '['
  const members = token.slice(opening.length, -1).match(CLASS_TOKENS) ?? []
  // regexp2 has no POSIX classes, and subtracts one class from another with "-[".
  if (members.length === 0 || (isRegexp2 && /\[:|-\[|\\W/.test(token))) throw unsupported(token)
  const translated = members.map((member, index) => {
    if (member.startsWith('[:')) {
      const ranges = POSIX_CLASSES[member.slice(2, -2)]
      if (!ranges) throw unsupported(member)
      return ranges
    }
    if (member.startsWith('\\'))
      return (isRegexp2 ? REGEXP2_IN_CLASS[member.slice(1)] : undefined) ?? translateCharacter(member)
    const isRange = member === '-' && [index - 1, index + 1].every(at => !IS_SET.test(members[at] ?? '[:'))
    return isRange ? member : literal(member)
  })
  return `${opening}${translated.join('')}]`
}

/** The escapes that mean the same inside and outside a class. */
function translateCharacter(token: string): string {
  const name = token.slice(1)
  if (/^([dDwWsSfnrtv]|x\w\w|u\w{4})$/.test(name)) return token
  if (name.startsWith('x{')) return `\\u${name.slice(1)}`
  if (/^[^\da-z]$/iu.test(name)) return literal(name)

  const [, letter, caret, property] = /^([pP])\{?(\^?)(\w+)\}?$/.exec(name) ?? []
  if (!property) throw unsupported(token)
  const isScript = property.length > 2 && property !== 'Any'
  return `\\${(letter === 'p') === !caret ? 'p' : 'P'}{${isScript ? 'Script=' : ''}${property}}`
}

function literal(character: string): string {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`
}

function unsupported(token: string): Error {
  return new Error(`Stint does not understand ${token}`)
}
