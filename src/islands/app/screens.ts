import { computed, type ReadableAtom } from 'nanostores'
import { type ComponentType, lazy } from 'react'
import { $shellText } from '../../i18n/messages/shell'
import type { AppRoute } from '../../shared/routes'
import { Dashboard } from '../stats/Dashboard'

interface Screen {
  View: ComponentType
  /** Shown without the sidebar and top bar. */
  isBare?: boolean
  /** Shown instead of the screen while signed out. A screen without one is open to anyone. */
  $signInPrompt?: ReadableAtom<string>
}

type Load<Name extends string> = () => Promise<Record<Name, ComponentType>>

function onDemand<Name extends string>(name: Name, load: Load<Name>): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await load())[name] }))
}

type PromptKey = keyof ReturnType<typeof $shellText.get> & `signInFor${string}`

function prompt(key: PromptKey): ReadableAtom<string> {
  return computed($shellText, text => text[key])
}

/** A screen that needs a sign-in and loads on demand. */
function guarded<Name extends string>(key: PromptKey, name: Name, load: Load<Name>): Screen {
  return { View: onDemand(name, load), $signInPrompt: prompt(key) }
}

const Profile = onDemand('Profile', () => import('../profiles/Profile'))

export const RequiredFactor = onDemand('RequiredFactor', () => import('../accounts/RequiredFactor'))

/** The dashboard is in the main bundle, as most visits start there. The other screens load on demand. */
export const SCREENS: Record<Exclude<AppRoute, 'home'>, Screen> = {
  signIn: { View: onDemand('SignIn', () => import('../accounts/SignIn')), isBare: true },
  signUp: { View: onDemand('SignUp', () => import('../accounts/SignUp')), isBare: true },
  resetPassword: { View: onDemand('ResetPassword', () => import('../accounts/ResetPassword')), isBare: true },
  singleSignOn: { View: onDemand('SingleSignOn', () => import('../sso/SingleSignOn')), isBare: true },
  confirmEmail: { View: onDemand('ConfirmEmail', () => import('../accounts/ConfirmEmail')), isBare: true },
  dashboard: { View: Dashboard, $signInPrompt: prompt('signInForDashboard') },
  connect: guarded('signInForConnect', 'Connect', () => import('../heartbeats/Connect')),
  reports: guarded('signInForReports', 'Reports', () => import('../reports/Reports')),
  projects: guarded('signInForProjects', 'Projects', () => import('../projects/Projects')),
  project: guarded('signInForProjects', 'Project', () => import('../projects/Project')),
  timeline: guarded('signInForTimeline', 'Timeline', () => import('../timeline/Timeline')),
  agents: guarded('signInForAgents', 'Agents', () => import('../agents/Agents')),
  goals: guarded('signInForGoals', 'Goals', () => import('../goals/Goals')),
  review: { View: onDemand('Review', () => import('../review/Review')) },
  sharedReview: { View: onDemand('SharedYear', () => import('../review/SharedYear')), isBare: true },
  teams: guarded('signInForTeams', 'Teams', () => import('../teams/Teams')),
  joinTeam: guarded('signInForTeams', 'JoinTeam', () => import('../teams/JoinTeam')),
  team: guarded('signInForTeams', 'Team', () => import('../teams/Team')),
  invoices: guarded('signInForInvoices', 'Invoices', () => import('../invoices/Invoices')),
  invoice: guarded('signInForInvoices', 'Invoice', () => import('../invoices/Invoice')),
  tickets: guarded('signInForTickets', 'Tickets', () => import('../tickets/Tickets')),
  customers: guarded('signInForCustomers', 'Customers', () => import('../customers/Customers')),
  teamInvoices: guarded('signInForInvoices', 'TeamInvoices', () => import('../team-invoices/TeamInvoices')),
  teamInvoice: guarded('signInForInvoices', 'TeamInvoice', () => import('../team-invoices/TeamInvoice')),
  subscription: guarded('signInForSubscription', 'Subscription', () => import('../plans/Subscription')),
  blog: guarded('signInForBlogs', 'Blog', () => import('../blog/Blog')),
  post: guarded('signInForBlogs', 'Post', () => import('../blog/Post')),
  admin: guarded('signInForSettings', 'Admin', () => import('../admin/Admin')),
  settings: guarded('signInForSettings', 'Settings', () => import('../settings/Settings')),
  ownProfile: { View: Profile, $signInPrompt: prompt('signInForProfile') },
  profile: { View: Profile },
  unsubscribe: { View: onDemand('Unsubscribe', () => import('../notifications/Unsubscribe')), isBare: true },
}
