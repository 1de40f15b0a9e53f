import { i18n, params } from '../i18n'

export const $invitationText = i18n('invitations', {
  title: 'Invite someone',
  intro: 'This server takes new accounts by invitation. A link makes one account and lasts 7 days.',
  create: 'Create Link',
  createFailed: 'Failed to create the link',
  link: 'Invitation link',
  shownOnce: 'Copy it now: it is shown only once.',
  open: 'Unused links',
  loadFailed: 'Failed to load invitations',
  expires: params<{ when: string }>('Expires {when}'),
  revoke: 'Revoke',
  revokeFailed: 'Failed to revoke the link',
})
