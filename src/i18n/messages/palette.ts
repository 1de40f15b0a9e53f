import { i18n } from '../i18n'

export const $paletteText = i18n('palette', {
  title: 'Go to',
  hint: 'A screen, project, ticket or date',
  nothing: 'Nothing matches.',
  searching: 'Searching...',
  failed: 'Some of your projects, teams or tickets could not be searched.',
  team: 'Team',
  screen: 'Screen',
  project: 'Project',
  ticket: 'Ticket',
  date: 'Timeline',
})
