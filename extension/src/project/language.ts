import * as linguist from 'linguist-languages'

/** Editor modes that Linguist does not know by that name, or knows as something else. */
const MODES: Record<string, string> = {
  bat: 'Batchfile',
  'cuda-cpp': 'Cuda',
  dockercompose: 'YAML',
  'git-commit': 'Git Commit',
  'github-actions-workflow': 'YAML',
  ignore: 'Ignore List',
  jade: 'Pug',
  javascriptreact: 'JavaScript',
  'objective-cpp': 'Objective-C++',
  plaintext: 'Text',
  properties: 'INI',
  shellscript: 'Shell',
  typescriptreact: 'TypeScript',
  vb: 'Visual Basic .NET',
}

const languages: { name: string; aliases?: readonly string[] }[] = Object.values(linguist)

// Later entries win: a language's own name over another's alias.
const NAMES = new Map<string, string>([
  ...languages.flatMap(({ name, aliases = [] }) => aliases.map(alias => [alias, name] as const)),
  ...languages.map(({ name }) => [name.toLowerCase(), name] as const),
  ...Object.entries(MODES),
])

/** The display name of an editor mode. The mode outranks the file's extension, which can mislead. */
export function languageName(languageId: string): string {
  return NAMES.get(languageId.toLowerCase()) ?? languageId.charAt(0).toUpperCase() + languageId.slice(1)
}
