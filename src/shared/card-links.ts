/** What a card link can show beyond a public profile, if its owner chooses so. */
export const CARD_LINK_EXTRAS = [
  'projects',
  'labels',
  'editors',
  'operatingSystems',
  'machines',
  'olderDays',
] as const
export type CardLinkExtra = (typeof CARD_LINK_EXTRAS)[number]

export const CARD_LINKS_MAX = 20
export const CARD_LINK_NAME_MAX = 60
