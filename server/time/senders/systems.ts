import { capitalise, keyOf, toolOf } from './tools'

/** Each entry is a system's name, then its other spellings. Case, spaces and punctuation do not count. */
const SPELLINGS = [
  'macOS|darwin|mac|macintosh|mac os x|os x',
  'Windows|win|win32|win64|win7|win8|win10|win11|windows nt|cygwin|msys|mingw32|mingw64',
  'Linux|x11',
  'WSL|wsl2',
  'ChromeOS|cros|chromium os',
  'iOS|iphone|ipad|ipados',
  'Solaris|sunos',
  ...['Android', 'FreeBSD', 'OpenBSD', 'NetBSD', 'DragonFly', 'Illumos', 'AIX', 'Haiku'],
  ...['Ubuntu', 'Debian', 'Fedora', 'NixOS'],
]

const SYSTEMS = new Map(
  SPELLINGS.flatMap(entry => {
    const spellings = entry.split('|')
    return spellings.map(spelling => [keyOf(spelling), spellings[0] ?? entry] as const)
  }),
)

/** Systems whose user agents say Linux first. */
const ON_LINUX: [RegExp, string][] = [
  [/-WSL2?\b/i, 'WSL'],
  [/^[^(]*\(linux[^()]*\bandroid\d*\b/i, 'Android'],
  [/\(X11; CrOS\b/, 'ChromeOS'],
]

/** Browser extensions write `linux_x86-64`, and some `Windows_NT_10.0`. */
export const SYSTEM_TOKEN =
  /(?:^| )(?:([a-z]+)_(?:x86|arm|mips|riscv)[\w-]*|(windows|macos|linux)_[\w.]+)(?= |$)/i
const SYSTEM_PRODUCT = /(?:^| )(windows|linux|macos|darwin)(?=[/ ]|$)/i
/** WakaTime's CLI writes `(system-kernel-architecture)`, and earlier imports from Hackatime ended in `(system)`. */
const SYSTEM_PLACE =
  /^[^(]*\(([a-z][a-z\d]*)(?:-[^()]*(?:x86_64|amd64|arm64|aarch64|i[36]86)\)|\)$(?<=\/.* \(\w+\)))/

/** A comment can hold anything, so an unknown word counts only where a system must stand. */
export function systemOf(userAgent: string): string | null {
  const special = ON_LINUX.find(([pattern]) => pattern.test(userAgent))
  if (special) return special[1]
  const [, withArchitecture, withVersion] = SYSTEM_TOKEN.exec(userAgent) ?? []
  const token = withArchitecture ?? withVersion
  if (token) return systemName(token.toLowerCase())

  const words = firstComment(userAgent).match(/[a-z][a-z\d]*/gi) ?? []
  const product = SYSTEM_PRODUCT.exec(userAgent)?.[1] ?? ''
  for (const spelling of [words.slice(0, 2).join(' '), ...words, product]) {
    const known = SYSTEMS.get(keyOf(spelling))
    if (known) return known
  }
  const placed = SYSTEM_PLACE.exec(userAgent)?.[1]
  return placed && !toolOf(placed) ? capitalise(placed) : null
}

export function systemName(spelling: string): string {
  return SYSTEMS.get(keyOf(spelling)) ?? capitalise(spelling)
}

export function firstComment(userAgent: string): string {
  return /\(([^()]*)\)/.exec(userAgent)?.[1] ?? ''
}
