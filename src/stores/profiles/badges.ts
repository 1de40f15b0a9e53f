import { atom, computed } from 'nanostores'
import { $profileText } from '../../i18n/messages/profile'
import { escapeHtml } from '../../shared/escape-html'
import { API_BASE } from '../../shared/routes'
import { valueOf } from '../core/remote'
import { $serverAddress } from '../core/server-info'
import { $currentName } from '../settings/settings'
import { $cardLinks, $chosenLinkId } from './card-links'
import { $ownProfile } from './profile'

/** `auto` follows the theme of whoever reads the README. */
export const BADGE_THEMES = ['auto', 'dark', 'light'] as const
export type BadgeTheme = (typeof BADGE_THEMES)[number]

export const $badgeTheme = atom<BadgeTheme>('auto')

export interface BadgeCard {
  title: string
  /** Relative paths for the preview, which work even if the server's public address is wrong. */
  paths: Record<'dark' | 'light', string>
  snippet: string
}

/** Whether badges work under the username. */
export const $isProfileShown = computed($ownProfile, profile => {
  const privacy = valueOf(profile)?.privacy
  return privacy?.profileVisibility !== 'private' && privacy?.showStats !== false
})

/** The card link that the snippets use, if any. The newest stands in for a profile that is not shown. */
export const $badgeLink = computed([$cardLinks, $chosenLinkId, $isProfileShown], (state, id, isShown) => {
  const links = valueOf(state) ?? []
  return links.find(link => link.id === id) ?? (isShown ? undefined : links[0])
})

const $folder = computed(
  [$badgeLink, $currentName],
  (link, username) => `${API_BASE}/badges/${link?.token ?? username ?? ''}`,
)

/** Where a click on a card leads. Nowhere with a card link, as the profile may be private. */
const $target = computed([$badgeLink, $serverAddress, $currentName], (link, address, username) =>
  link ? null : `${address}/@${username ?? ''}`,
)

function markdownImage(alt: string, source: string, target: string | null): string {
  const image = `![${alt}](${source})`
  return target ? `[${image}](${target})` : image
}

export const $badgeCards = computed(
  [$folder, $target, $serverAddress, $badgeTheme, $profileText],
  (folder, target, address, theme, text): BadgeCard[] =>
    [
      { file: 'time.svg', title: text.timeCard },
      { file: 'languages.svg', title: text.languagesCard },
    ].map(({ file, title }) => {
      const paths = { dark: `${folder}/${file}?theme=dark`, light: `${folder}/${file}?theme=light` }
      // Markdown has no way to choose an image by theme.
      const picture = `<picture><source media="(prefers-color-scheme: dark)" srcset="${address}${paths.dark}"><img alt="${escapeHtml(title)}" src="${address}${paths.light}"></picture>`
      const html = target ? `<a href="${target}">${picture}</a>` : picture
      const snippet = theme === 'auto' ? html : markdownImage(title, `${address}${paths[theme]}`, target)
      return { title, paths, snippet }
    }),
)

export const $shieldSnippet = computed(
  [$folder, $target, $serverAddress, $profileText],
  (folder, target, address, text) => {
    const endpoint = encodeURIComponent(`${address}${folder}/shields.json`)
    return markdownImage(text.timeCard, `https://img.shields.io/endpoint?url=${endpoint}`, target)
  },
)
