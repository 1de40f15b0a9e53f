import { i18n, params } from '../i18n'

export const $aliasesText = i18n('aliases', {
  title: 'Aliases',
  intro:
    'Show a language, an editor or a machine under another name, in all your history. No heartbeat changes, so you can always undo it.',
  kind: 'Kind',
  language: 'Language',
  editor: 'Editor',
  machine: 'Machine',
  from: 'Name to replace',
  into: 'Show it as',
  add: 'Add alias',
  languageHint: 'Usual names such as C# and csharp are joined already. The leaderboard ignores aliases.',
  editorHint: 'Write the name as your stats show it, with the same capitals.',
  machineHint:
    'Write the name as your stats show it, with the same capitals. Several machines can share one name.',
  none: 'You have no aliases yet.',
  loadFailed: 'Failed to load your aliases',
  shownAs: 'is shown as',
  through: params<{ name: string }>('through {name}'),
  added: params<{ from: string; into: string }>('{from} is now shown as {into}'),
  undo: 'Undo',
  undoOf: params<{ from: string }>('Undo the alias of {from}'),
  undone: params<{ from: string }>('{from} has its own name again'),
  undoFailed: 'Failed to undo the alias',
})
