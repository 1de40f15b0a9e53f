import { useStore } from '@nanostores/react'
import { Menu, Moon, Sun, WifiOff, X } from 'lucide-react'
import { type ReactNode, useState, useSyncExternalStore } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $shellText } from '../../i18n/messages/shell'
import { $theme } from '../../stores/core/preferences'
import { valueOf } from '../../stores/core/remote'
import { $route, signInPath } from '../../stores/core/router'
import { $connection } from '../../stores/core/socket'
import { $currentName, $settings, chooseTheme } from '../../stores/settings/settings'
import { NotificationBell } from '../notifications/NotificationBell'
import { Avatar } from '../ui/Avatar'
import { Badge } from '../ui/Badge'
import { IconButton } from '../ui/Button'
import { Modal } from '../ui/Dialog'
import { Logo } from '../ui/Logo'
import { PaletteButton } from './PaletteButton'
import { type NavigationProps, Sidebar } from './Sidebar'

export function TopBar(props: NavigationProps): ReactNode {
  const text = useStore($shellText)
  const username = useStore($currentName)
  const settings = valueOf(useStore($settings))
  return (
    <header className="sticky top-0 z-30 flex h-14 items-center gap-1 border-b border-line bg-canvas/85 px-2 backdrop-blur sm:px-4 lg:pl-5 print:hidden">
      <PhoneMenu {...props} />
      <a href="/" aria-label={text.home} className="mr-auto flex rounded-lg">
        <Logo />
      </a>
      <ConnectionWarning />
      {username && <PaletteButton />}
      <ThemeButton />
      {username ? (
        <>
          <NotificationBell />
          <a href={`/@${username}`} aria-label={text.profile} title={username} className="mx-2 rounded-full">
            <Avatar username={username} pictureUrl={settings?.profilePicture} />
          </a>
        </>
      ) : (
        <SignInButton />
      )}
    </header>
  )
}

function SignInButton(): ReactNode {
  const text = useStore($shellText)
  // Subscribes to the route, because the sign-in link holds the address to return to.
  useStore($route)
  return (
    <a href={signInPath()} className="button button-primary ml-1">
      {text.signIn}
    </a>
  )
}

function PhoneMenu(props: NavigationProps): ReactNode {
  const text = useStore($shellText)
  const common = useStore($commonText)
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <IconButton icon={Menu} label={text.openMenu} onClick={() => setOpen(true)} className="lg:hidden" />
      {isOpen && (
        <Modal
          aria-label={text.menu}
          onClose={close}
          // A click on the backdrop has the dialog itself as its target.
          onClick={({ target, currentTarget }) =>
            (target === currentTarget || (target as Element).closest('a')) && close()
          }
          className="h-dvh max-h-none w-72 border-r"
        >
          <div className="grid h-full grid-rows-[auto_1fr]">
            <div className="flex h-14 items-center justify-between pr-2 pl-5">
              <Logo />
              <IconButton icon={X} label={common.close} onClick={close} />
            </div>
            <Sidebar {...props} />
          </div>
        </Modal>
      )}
    </>
  )
}

function ConnectionWarning(): ReactNode {
  const text = useStore($shellText)
  const connection = useStore($connection)
  return (
    <span role="status">
      {connection === 'reconnecting' && (
        <Badge tone="warn">
          <WifiOff className="size-3.5" />
          <span className="max-sm:sr-only">{text.reconnecting}</span>
        </Badge>
      )}
    </span>
  )
}

const DARK_QUERY = '(prefers-color-scheme: dark)'

function onSystemThemeChange(listener: () => void): () => void {
  const query = matchMedia(DARK_QUERY)
  query.addEventListener('change', listener)
  return () => query.removeEventListener('change', listener)
}

function ThemeButton(): ReactNode {
  const text = useStore($shellText)
  const theme = useStore($theme)
  const isSystemDark = useSyncExternalStore(onSystemThemeChange, () => matchMedia(DARK_QUERY).matches)
  const isDark = theme === 'system' ? isSystemDark : theme === 'dark'
  return (
    <IconButton
      icon={isDark ? Sun : Moon}
      label={isDark ? text.useLight : text.useDark}
      onClick={() => void chooseTheme(isDark ? 'light' : 'dark')}
    />
  )
}
