import { i18n, params } from '../i18n'

export const $dashboardText = i18n('dashboard', {
  title: 'Coding Analytics',
  loading: 'Loading your coding analytics...',
  loadFailed: 'Failed to load your dashboard',
  plan: params<{ plan: string }>('Your plan: {plan}'),

  liveSession: 'Live session',
  lines: 'Lines',
  sessionTime: 'Session time',

  totalCoding: 'Total Coding',
  sessions: 'Sessions',
  linesChanged: 'Lines Changed',
  characters: 'Characters',

  timePerDay: 'Time per Day',
  dailyAverage: params<{ time: string }>('{time} per active day'),
  topLanguages: 'Top Languages',
  activeFolders: 'Active Folders',
  quiet: 'No coding time in this period.',

  recentSessions: 'Recent Sessions',
  noSessions: 'A session is listed here once it has ended.',
  file: 'File',
  language: 'Language',
  folder: 'Folder',
  duration: 'Duration',
})
