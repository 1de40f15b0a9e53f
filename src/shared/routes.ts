/** The screens of the app. The browser's router opens them; the server answers 404 for any other /app path. */
export const APP_ROUTES = {
  home: '/app',
  signIn: '/app/signin',
  signUp: '/app/signup',
  resetPassword: '/app/reset-password',
  singleSignOn: '/app/sso',
  confirmEmail: '/app/confirm-email',
  dashboard: '/app/dashboard',
  connect: '/app/connect',
  reports: '/app/reports',
  projects: '/app/projects',
  project: '/app/projects/:id',
  tickets: '/app/tickets',
  customers: '/app/customers',
  timeline: '/app/timeline',
  agents: '/app/agents',
  goals: '/app/goals',
  review: '/app/year',
  sharedReview: '/app/year/shared',
  teams: '/app/teams',
  joinTeam: '/app/teams/join',
  team: '/app/teams/:id',
  teamInvoices: '/app/teams/:id/invoices',
  teamInvoice: '/app/teams/:id/invoices/:invoiceId',
  invoices: '/app/invoice',
  invoice: '/app/invoice/:id',
  subscription: '/app/subscription',
  blog: '/app/blog',
  post: '/app/blog/:id',
  admin: '/app/admin',
  settings: '/app/settings',
  ownProfile: '/app/profile',
  profile: '/app/profile/:username',
  unsubscribe: '/app/unsubscribe',
} as const

/** The static pages that the app links to. */
export const SITE_ROUTES = {
  leaderboard: '/leaderboard',
  apiDocs: '/api-docs',
  faq: '/faq',
  agentsGuide: '/guides/agents',
} as const

export type AppRoute = keyof typeof APP_ROUTES

export const API_BASE = '/api/v1'
export const EXTENSION_DOWNLOAD_PATH = '/downloads/stint.vsix'
