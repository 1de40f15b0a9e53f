import {
  BookOpen,
  Bot,
  Building2,
  ChartColumn,
  ChartNoAxesGantt,
  CircleQuestionMark,
  CreditCard,
  FolderGit2,
  LayoutDashboard,
  type LucideIcon,
  Newspaper,
  Plug,
  ReceiptText,
  Settings,
  ShieldCheck,
  Sparkles,
  Target,
  Ticket,
  Trophy,
  Users,
} from 'lucide-react'
import type { $shellText } from '../../i18n/messages/shell'
import { APP_ROUTES, SITE_ROUTES } from '../../shared/routes'

/** The sidebar's groups of daily screens, in order. */
export const DAILY_GROUPS = ['time', 'work', 'billing'] as const

export interface NavigationItem {
  text: keyof ReturnType<typeof $shellText.get>
  href: string
  icon: LucideIcon
  /** `more` is the small links at the sidebar's foot, and `account` its last row. */
  group: (typeof DAILY_GROUPS)[number] | 'more' | 'account'
}

export const NAVIGATION: NavigationItem[] = [
  { group: 'time', text: 'dashboard', href: APP_ROUTES.dashboard, icon: LayoutDashboard },
  { group: 'time', text: 'timeline', href: APP_ROUTES.timeline, icon: ChartNoAxesGantt },
  { group: 'time', text: 'reports', href: APP_ROUTES.reports, icon: ChartColumn },
  { group: 'time', text: 'goals', href: APP_ROUTES.goals, icon: Target },
  { group: 'work', text: 'projects', href: APP_ROUTES.projects, icon: FolderGit2 },
  { group: 'work', text: 'tickets', href: APP_ROUTES.tickets, icon: Ticket },
  { group: 'work', text: 'agents', href: APP_ROUTES.agents, icon: Bot },
  { group: 'work', text: 'teams', href: APP_ROUTES.teams, icon: Users },
  { group: 'billing', text: 'customers', href: APP_ROUTES.customers, icon: Building2 },
  { group: 'billing', text: 'invoice', href: APP_ROUTES.invoices, icon: ReceiptText },
  { group: 'more', text: 'review', href: APP_ROUTES.review, icon: Sparkles },
  { group: 'more', text: 'leaderboard', href: SITE_ROUTES.leaderboard, icon: Trophy },
  { group: 'more', text: 'blog', href: APP_ROUTES.blog, icon: Newspaper },
  { group: 'more', text: 'apiDocs', href: SITE_ROUTES.apiDocs, icon: BookOpen },
  { group: 'more', text: 'faq', href: SITE_ROUTES.faq, icon: CircleQuestionMark },
  { group: 'more', text: 'connect', href: APP_ROUTES.connect, icon: Plug },
  { group: 'more', text: 'subscription', href: APP_ROUTES.subscription, icon: CreditCard },
  { group: 'more', text: 'admin', href: APP_ROUTES.admin, icon: ShieldCheck },
  { group: 'account', text: 'settings', href: APP_ROUTES.settings, icon: Settings },
]
