import { useStore } from '@nanostores/react'
import { LogOut } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useState } from 'react'
import { $shellText } from '../../i18n/messages/shell'
import { $isAdmin } from '../../stores/admin/role'
import { valueOf } from '../../stores/core/remote'
import { $serverInfo } from '../../stores/core/server-info'
import { $userId } from '../../stores/core/token'
import { DAILY_GROUPS, type NavigationItem } from './navigation'
import { useNavigation } from './use-navigation'

const InviteDialog = lazy(async () => ({ default: (await import('./InviteDialog')).InviteDialog }))

export interface NavigationProps {
  /** The current page's path. */
  path: string
  onSignOut: () => void
}

const LINK =
  'flex cursor-pointer items-center text-left text-muted transition-colors hover:bg-raised hover:text-ink aria-[current=page]:bg-accent-soft aria-[current=page]:text-accent-ink'
/** Rows are shorter in a low window, so that all stay in view. Touch screens keep the full height. */
const ROW = `${LINK} min-h-10 gap-3 rounded-lg px-3 text-sm font-medium pointer-fine:min-h-[clamp(1.5rem,10dvh_-_2.25rem,2.25rem)]`
const SMALL = `${LINK} min-h-8 rounded-md px-1.5 text-xs pointer-fine:min-h-6`

export function Sidebar({ path, onSignOut }: NavigationProps): ReactNode {
  const text = useStore($shellText)
  const isSignedIn = Boolean(useStore($userId))
  const items = useNavigation()
  const linksOf = (group: NavigationItem['group']): ReactNode =>
    items
      .filter(item => item.group === group)
      .map(({ text: key, href, icon: Icon }) => (
        <li key={href}>
          <a
            href={href}
            aria-current={`${path}/`.startsWith(`${href}/`) ? 'page' : undefined}
            className={group === 'more' ? SMALL : ROW}
          >
            {group !== 'more' && <Icon />}
            {text[key]}
          </a>
        </li>
      ))
  return (
    <nav aria-label={text.navigation} className="flex min-h-full flex-col gap-[1.6dvh] p-3">
      {DAILY_GROUPS.map(group => (
        <div key={group}>
          <p
            aria-hidden
            className="px-3 text-[0.6875rem]/6 font-semibold tracking-wider text-muted uppercase"
          >
            {text[group]}
          </p>
          <ul aria-label={text[group]}>{linksOf(group)}</ul>
        </div>
      ))}
      <div className="mt-auto">
        <ul aria-label={text.more} className="flex flex-wrap px-1.5">
          {linksOf('more')}
          {isSignedIn && <Invite />}
        </ul>
        <div className="mt-2 flex flex-wrap border-t border-line pt-2">
          <ul className="grow">{linksOf('account')}</ul>
          {isSignedIn && (
            <button type="button" onClick={onSignOut} className={ROW}>
              <LogOut />
              {text.logout}
            </button>
          )}
        </div>
      </div>
    </nav>
  )
}

function Invite(): ReactNode {
  const text = useStore($shellText)
  const isAdmin = useStore($isAdmin)
  const signup = valueOf(useStore($serverInfo))?.signup
  const [isOpen, setOpen] = useState(false)
  if (signup !== 'invite' && !(signup === 'closed' && isAdmin)) return null
  return (
    <li>
      <button type="button" onClick={() => setOpen(true)} className={SMALL}>
        {text.invite}
      </button>
      <Suspense>{isOpen && <InviteDialog onClose={() => setOpen(false)} />}</Suspense>
    </li>
  )
}
