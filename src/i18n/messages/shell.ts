import { i18n } from '../i18n'

export const $shellText = i18n('shell', {
  skip: 'Skip to content',
  home: 'Stint home',
  navigation: 'Main',
  openMenu: 'Open menu',
  menu: 'Menu',
  dashboard: 'Dashboard',
  connect: 'Connect an Editor',
  invite: 'Invite Someone',
  logout: 'Logout',
  useLight: 'Switch to the light theme',
  useDark: 'Switch to the dark theme',
  reconnecting: 'Reconnecting...',
  saveFailed: 'Failed to update settings',

  signInForDashboard: 'Please sign in to view your dashboard',
  signInForConnect: 'Please sign in to connect an editor',

  notFound: 'Oops! Page Not Found',
  goHome: 'Go Home',
})
