import { LayoutDashboard, type LucideIcon, Plug } from 'lucide-react'
import type { $shellText } from '../../i18n/messages/shell'
import { APP_ROUTES } from '../../shared/routes'

export interface NavigationItem {
  text: keyof ReturnType<typeof $shellText.get>
  href: string
  icon: LucideIcon
}

export const NAVIGATION: NavigationItem[] = [
  { text: 'dashboard', href: APP_ROUTES.dashboard, icon: LayoutDashboard },
  { text: 'connect', href: APP_ROUTES.connect, icon: Plug },
]
