import { i18n, params } from '../i18n'

export const $cardLinkText = i18n('card-links', {
  title: 'Card Links',
  intro:
    'A card link shows your cards to whoever has it, even without a public profile. It shows what a public profile would: your username and picture, your time, your languages and the projects that you mark public.',
  linkName: 'Link name',
  defaultName: 'My README',
  create: 'Create Link',
  createFailed: 'Failed to create the link',
  created: 'Link created. The snippets now use it.',
  showMore: 'Show more than a profile',
  showMoreHint:
    'For README tools that were made for WakaTime or Wakapi. Anyone who reads the README can see the link, and so all that you choose here.',
  projects: 'All projects, also private ones',
  labels: 'Time by label',
  editors: 'Editors',
  operatingSystems: 'Operating systems',
  machines: 'Machines',
  olderDays: 'Days more than a year ago',
  none: 'No card links yet',
  loadFailed: 'Failed to load your card links',
  lastLoaded: params<{ when: string }>('Last loaded {when}'),
  neverLoaded: 'Never loaded',
  revokeQuestion: params<{ name: string }>(
    'Revoke “{name}”? Every card and badge that uses it stops showing.',
  ),
  revoked: 'Link revoked',
  revokeFailed: 'Failed to revoke the link',
  source: 'Show through',
  publicProfile: 'Your public profile',
  linkNamed: params<{ name: string }>('Card link: {name}'),
  snippetsIntro:
    'Paste a snippet into a README or a site. The cards stay up to date, and stop showing when you revoke this link.',
  nothingToShow: 'Badges need a card link, or a public profile that shows its coding statistics.',
  toolName: 'Username for README tools',
  toolNameHint:
    'Use it in place of your username in github-readme-stats, or in the address of a Wakapi badge.',
})
