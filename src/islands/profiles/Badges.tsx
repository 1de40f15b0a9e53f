import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $cardLinkText } from '../../i18n/messages/card-links'
import { $profileText } from '../../i18n/messages/profile'
import { $theme } from '../../stores/core/preferences'
import { valueOf } from '../../stores/core/remote'
import {
  $badgeCards,
  $badgeLink,
  $badgeTheme,
  $isProfileShown,
  $shieldSnippet,
  BADGE_THEMES,
  type BadgeCard,
} from '../../stores/profiles/badges'
import { $cardLinks, $chosenLinkId } from '../../stores/profiles/card-links'
import { Card, CardNote } from '../ui/Card'
import { CopyBox } from '../ui/CopyBox'
import { Segmented } from '../ui/Segmented'
import { SelectField } from '../ui/SelectField'

export function Badges(): ReactNode {
  const text = useStore($profileText)
  const linkText = useStore($cardLinkText)
  const theme = useStore($badgeTheme)
  const cards = useStore($badgeCards)
  const shield = useStore($shieldSnippet)
  const link = useStore($badgeLink)
  const isProfileShown = useStore($isProfileShown)
  if (!link && !isProfileShown) {
    return (
      <Card title={text.badges}>
        <CardNote>{linkText.nothingToShow}</CardNote>
      </Card>
    )
  }

  const themes = (
    <Segmented
      label={text.badgeTheme}
      choices={BADGE_THEMES}
      labelOf={choice => text[choice]}
      value={theme}
      onChange={choice => $badgeTheme.set(choice)}
    />
  )
  return (
    <Card title={text.badges} aside={themes}>
      <p className="-mt-2 mb-4 text-sm text-muted">{link ? linkText.snippetsIntro : text.badgesIntro}</p>
      <SourceChoice />
      <div className="mb-4 grid grid-cols-1 gap-4 md:grid-cols-2">
        {cards.map(card => (
          <div key={card.paths.dark} className="flex flex-col gap-3">
            <Preview card={card} />
            <CopyBox label={text.snippetFor({ badge: card.title })} value={card.snippet} />
          </div>
        ))}
      </div>
      <CopyBox label={text.snippetFor({ badge: 'Shields.io' })} value={shield} />
      <p className="mt-1.5 text-xs text-muted">{text.shieldsIntro}</p>
      {link && (
        <div className="mt-4">
          <CopyBox label={linkText.toolName} value={link.token} />
          <p className="mt-1.5 text-xs text-muted">{linkText.toolNameHint}</p>
        </div>
      )}
    </Card>
  )
}

function SourceChoice(): ReactNode {
  const text = useStore($cardLinkText)
  const links = valueOf(useStore($cardLinks)) ?? []
  const chosen = useStore($badgeLink)
  const isProfileShown = useStore($isProfileShown)
  if (links.length === 0) return null
  const names = new Map(links.map(({ id, name }) => [id, text.linkNamed({ name })]))
  return (
    <div className="mb-4 sm:max-w-sm">
      <SelectField
        label={text.source}
        choices={[...(isProfileShown ? [''] : []), ...names.keys()]}
        labelOf={id => names.get(id) ?? text.publicProfile}
        value={chosen?.id ?? ''}
        onChange={id => $chosenLinkId.set(id)}
      />
    </div>
  )
}

/** The preview of an `auto` card uses the app's theme. */
function Preview({ card: { title, paths } }: { card: BadgeCard }): ReactNode {
  const chosen = useStore($badgeTheme)
  const appTheme = useStore($theme)
  const theme = chosen === 'auto' ? appTheme : chosen
  return (
    <picture className="flex justify-center rounded-lg bg-raised sm:p-4">
      {theme === 'system' && <source media="(prefers-color-scheme: dark)" srcSet={paths.dark} />}
      <img src={paths[theme === 'dark' ? 'dark' : 'light']} alt={title} width={400} height={180} />
    </picture>
  )
}
