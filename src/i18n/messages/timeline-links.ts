import { i18n, params } from '../i18n'

/** What other screens say of the timeline. Apart, so that they need not load its messages. */
export const $linkText = i18n('timeline-links', {
  open: 'Open in the timeline',
  added: 'Added',
  addedByHand: 'Added by hand',
  partAdded: params<{ time: string }>('{time} added by hand'),
})
