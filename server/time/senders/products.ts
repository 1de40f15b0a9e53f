import { firstComment, SYSTEM_TOKEN } from './systems'
import { isSameTool, toolOf } from './tools'

/** One `name/version` of a user agent. A name may contain spaces, and either part may be empty. */
export interface Product {
  /** For a plugin, the tool that it is written for: `vim` in `vim-wakatime`. */
  name: string
  version: string
  isPlugin: boolean
}

const COMMENT = /\([^()]*\)/g
const RUNTIME = /(?:^| )(?:go|Python|Java)\d\S*|(?<=^wakatime\/\S+ +)(?:node|Python)\/v?\d\d?\.\S*(?= .*\/)/g
/** Quotes that a shell should have removed. */
const QUOTES = /[\\"]/g
/** A plugin's author, as in `octocat/wakatime.fish`, or its own name before a browser's. */
const PLUGIN_LEAD =
  /(?<!\S)(?:[\w-]+\/(?=[a-z]+-(?:waka|hacka)time\b|wakatime[-.][a-z])|\w+-wakatime-plugin_)/gi
const PLUGIN_SUFFIX = /-(?:wakatime|hackatime|stint)(?:-plugin[\d.]*|-tracker)?$/i
const PLUGIN_PREFIX = /^(?:wakatime[-.](.+?)(?:-plugin)?|hackatime-(.+)-unknown)$/i
const VERSION = /^v?\d+(\.\d+)+$/

/** These carry heartbeats, name a system or stand in for a name. `exec` and `mcp` are ways to start Codex. */
const NOT_A_TOOL =
  /^(wakatime(-cli|-ls)?|waka-relay|stint|unknown|macos|darwin|windows|linux|[\d.]+\.\d+|(unknown|exec|mcp)-wakatime)$/i

/** No known tool's name has more words. */
const NAME_WORDS_MAX = 6
/** Real user agents have under half as many. Each word costs time on the path of an upload. */
const WORDS_MAX = 48

/** The products that follow the client, the system and the runtime, in order. */
export function productsOf(userAgent: string): Product[] {
  const text = userAgent
    .replace(COMMENT, ' ')
    .replace(QUOTES, '')
    .replace(RUNTIME, ' ')
    .replace(SYSTEM_TOKEN, ' ')
    .replace(PLUGIN_LEAD, '')
  const products: Product[] = []
  let words: string[] = []
  for (const word of text.trim().split(/\s+/, WORDS_MAX).filter(Boolean)) {
    const [last = '', ...rest] = word.split('/')
    words.push(last)
    if (rest.length === 0 && !PLUGIN_SUFFIX.test(word)) continue
    products.push(...productsNamed(words, rest.join('/')))
    words = []
  }
  // Words with no version count only as a known agent, or where nothing else names a tool.
  if (toolOf(words.join(' '))?.kind === 'agent') return [...products, product(words, '')]
  if (products.length > 0) return products
  const commented = firstComment(userAgent).split(/[/,;]|-(?=\d)/)[0] ?? ''
  const bare = [withoutStrayWords(words.filter(word => !NOT_A_TOOL.test(word))), [commented]]
    .filter(name => !NOT_A_TOOL.test(name.join(' ')))
    .map(name => product(name, ''))
  return bare.filter(({ name, isPlugin }) => isPlugin || toolOf(name)).slice(0, 1)
}

function productsNamed(words: string[], version: string): Product[] {
  const agent = words.slice(0, bareAgentLength(words))
  const name = withoutStrayWords(words.slice(agent.length))
  const products = agent.length > 0 && !NOT_A_TOOL.test(agent.join(' ')) ? [product(agent, '')] : []
  if (!NOT_A_TOOL.test(name.join(' '))) products.push(product(name, version))
  // Some scripts write the editor in the place of a version: `Darwin/Unity`.
  else if (toolOf(version)) products.push(product([version], ''))
  return products
}

function product(words: string[], version: string): Product {
  const spelling = words.join(' ').trim()
  const name = spelling.replace(PLUGIN_SUFFIX, '').replace(PLUGIN_PREFIX, '$1$2')
  return { name, version, isPlugin: name !== spelling }
}

/** Words with no version run into the next name: `in vscode/1.125`, `Continue/Claude Sonnet 4.6 VSCodium/1.124`. */
function withoutStrayWords(words: string[]): string[] {
  const [first = '', second = ''] = words
  if (words.length < 2 || isKnown(words)) return words
  // An application can repeat its version in its name.
  const name = VERSION.test(words.at(-1) ?? '') ? words.slice(0, -1) : words
  for (let start = Math.max(0, name.length - NAME_WORDS_MAX); start < name.length; start++) {
    const [before, known] = [name.slice(0, start), name.slice(start)]
    // Capitalised words belong together, as in `Windows Terminal`.
    const isOneName = start > 0 && name.every(word => /^[A-Z]/.test(word))
    if (isKnown(known) && (!isOneName || before.some(word => /\d/.test(word)))) return known
  }
  const isStray =
    VERSION.test(first) ||
    !/[\p{L}\p{N}]/u.test(first) ||
    (/^[a-z]+$/.test(first) && /^[A-Z]/.test(second)) ||
    isSameTool(first, product(words.slice(1), '').name)
  return isStray ? words.slice(1) : words
}

function isKnown(words: string[]): boolean {
  return toolOf(product(words, '').name) !== undefined
}

/** The number of words in an agent that has no version and runs into the next name: `Roo Code vscode/1.119.0`. */
function bareAgentLength(words: string[]): number {
  if (isKnown(words)) return 0
  const splits = (length: number): boolean =>
    length < words.length && isBareAgent(words.slice(0, length).join(' '), words.slice(length))
  return [3, 2, 1].find(splits) ?? 0
}

/** What follows must be a name of its own, or `Pi Imager` and `Windows Terminal` would each be two products. */
function isBareAgent(agent: string, following: string[]): boolean {
  const next = product(following, '')
  const isLowerCase = /^[a-z]/.test(next.name)
  if (NOT_A_TOOL.test(following.join(' '))) return /^[A-Z]/.test(agent) && !VERSION.test(next.name)
  if (toolOf(agent)) return toolOf(agent)?.kind !== 'editor' && (isKnown(following) || isLowerCase)
  return /^[A-Z]/.test(agent) && isKnown(following) && isLowerCase && !next.isPlugin
}
