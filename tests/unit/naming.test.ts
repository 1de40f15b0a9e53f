import { expect, test } from 'vitest'
import { languageName } from '../../extension/src/project/language'
import { LANGUAGE_SYNONYMS } from '../../src/shared/language-names'
import { knownLanguage } from '../../server/time/rule/names'
import { Naming } from '../../server/time/rule/naming'

const plain = new Naming([])
const withAliases = (kind, ...pairs) => new Naming(pairs.map(([from, into]) => ({ kind, from, into })))

test.each([
  ['C#', 'csharp', ' c# '],
  ['TSX', 'typescriptreact', 'TypeScript JSX'],
  ['JSX', 'javascriptreact', 'jsx'],
  ['C++', 'cpp', 'CPP'],
  ['Shell', 'shellscript', 'Bash'],
  ['Vue', 'Vue.js', 'vue-html'],
  ['Dockerfile', 'Docker', 'dockerfile'],
  ['Other', 'Unknown', null],
])('%s is also called %s and %s', (name, ...others) => {
  expect(others.map(other => plain.nameOf('language', other))).toEqual([name, name])
})

test('related languages stay apart', () => {
  const names = ['C', 'C#', 'C++', 'TypeScript', 'TSX', 'JavaScript', 'JSX', 'MATLAB', 'Octave', 'MyLang']
  expect(names.map(name => plain.nameOf('language', name))).toEqual(names)
})

test('every synonym leads straight to a known language', () => {
  for (const [other, usual] of LANGUAGE_SYNONYMS)
    expect([knownLanguage(usual) !== undefined, LANGUAGE_SYNONYMS.has(usual)], other).toEqual([true, false])
})

test("an editor mode is the language that Stint's extension calls it", () => {
  const modes =
    'bat cuda-cpp dockercompose git-commit ignore jade jsonc objective-cpp plaintext properties vb'
  for (const mode of modes.split(' ')) expect(plain.nameOf('language', mode)).toBe(languageName(mode))
})

test('a chain takes along every name of each link', () => {
  const naming = withAliases('language', ['csharp', 'dotnet'], ['DOTNET', 'My Stack'], ['F#', 'my stack'])
  for (const name of ['C#', 'csharp', 'fsharp', 'dotnet', 'MY STACK']) {
    expect(naming.nameOf('language', name)).toBe('My Stack')
    expect(naming.storedAs('language', [name])).toEqual(
      expect.arrayContaining(['c#', 'csharp', 'f#', 'fsharp', 'dotnet', 'my stack']),
    )
  }
  expect(naming.storedAs('language', ['C'])).toEqual(['c'])
  expect(naming.nameOf('editor', 'dotnet')).toBe('dotnet')
})

test('of stored aliases that a newer synonym turns into a cycle or a fork, the older holds', () => {
  const naming = withAliases('language', ['C#', 'Java'], ['Java', 'csharp'], ['csharp', 'Go'], ['cpp', 'C++'])
  expect(['C#', 'Java', 'cpp'].map(name => naming.nameOf('language', name))).toEqual(['Java', 'Java', 'C++'])
})
