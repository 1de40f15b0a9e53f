// The server and the extension name languages by this one table, so that each language is one row.
import * as linguist from 'linguist-languages'
import { OTHER_LANGUAGE } from './missing-names'

const LINGUIST: { name: string; aliases?: readonly string[] }[] = Object.values(linguist)

/** Linguist has no JSX, which plugins tell from JavaScript as they tell TSX from TypeScript. */
const NAMES = [OTHER_LANGUAGE, 'JSX', ...LINGUIST.map(({ name }) => name)]

/** Each language's usual name, by its key, which is that name in lower case. */
export const KNOWN_LANGUAGES: ReadonlyMap<string, string> = new Map(
  NAMES.map(name => [name.toLowerCase(), name]),
)

/** The names that VS Code, WakaTime's client and JetBrains' editors use, and Linguist lacks. */
const OF_PLUGINS: Record<string, string[]> = {
  [OTHER_LANGUAGE]: ['unknown'],
  ApacheConf: ['apache config'],
  Batchfile: ['batch script'],
  Blade: ['blade template', 'laravel template'],
  'Classic ASP': ['asp classic'],
  CQL: ['cassandra cql'],
  Csound: ['csound orchestra'],
  Cuda: ['cuda-cpp'],
  Dockerfile: ['docker'],
  'Emacs Lisp': ['emacslisp'],
  GDScript: ['gdscript3'],
  'Git Commit': ['git-commit'],
  'Go Template': ['go html template', 'go text template'],
  Gradle: ['gradle config'],
  'HTML+Razor': ['aspnetcorerazor', 'cshtml'],
  'Ignore List': ['gitignore file'],
  INI: ['properties'],
  Jinja: ['django/jinja'],
  JSONLD: ['json-ld'],
  JSX: ['javascriptreact', 'react'],
  Less: ['lesscss'],
  'Monkey C': ['monkeyc'],
  Nim: ['nimrod'],
  'Objective-C++': ['objective-cpp'],
  Org: ['org mode'],
  'pkg-config': ['pkgconfig'],
  PLpgSQL: ['pl/pgsql'],
  Pug: ['jade'],
  Python: ['python 2'],
  Reason: ['reasonml'],
  'RPM Spec': ['rpmspec'],
  Shell: ['shell script', 'shellscript'],
  Text: ['plain_text', 'plaintext'],
  TSQL: ['transact-sql'],
  TSX: ['typescript jsx'],
  'Visual Basic .NET': ['vb'],
  Vue: ['vue-html', 'vue.js'],
  WebIDL: ['web idl'],
  WGSL: ['webgpu shading language'],
  YAML: ['dockercompose', 'github-actions-workflow'],
}

/** Linguist files these under a relative. A user can join two languages with an alias, but could not part them. */
const DISTINCT = ['advpl', 'autoconf', 'clipper', 'delphi', 'foxpro', 'octave', 'wsdl', 'xsd']

const synonyms: (readonly [string, string])[] = [
  ...LINGUIST.flatMap(({ name, aliases = [] }) => aliases.map(alias => [alias, name] as const)),
  ...Object.entries(OF_PLUGINS).flatMap(([name, others]) => others.map(other => [other, name] as const)),
]
const ownNames = new Set([...KNOWN_LANGUAGES.keys(), ...DISTINCT])

/**
 * Maps the key of a language's other name to the key of its usual one. Totals never store the result, so this
 * can change without a rebuild. Only the leaderboard's scores must then be marked as due.
 */
export const LANGUAGE_SYNONYMS: ReadonlyMap<string, string> = new Map(
  synonyms
    .map(([other, name]) => [other.toLowerCase(), name.toLowerCase()] as const)
    .filter(([other]) => !ownNames.has(other)),
)
