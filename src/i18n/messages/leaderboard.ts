import { count, i18n, params } from '../i18n'

export const $leaderboardText = i18n('leaderboard', {
  title: 'Leaderboard',
  intro: 'Who has coded the most on this server: of all time, and in the last 7 days.',
  range: 'Range',
  global: 'Global',
  weekly: 'Weekly',
  language: 'Language',
  allLanguages: 'All languages',
  developers: count({ one: '{count} developer', other: '{count} developers' }),
  rank: 'Rank',
  developer: 'Developer',
  languages: 'Languages',
  codingTime: 'Coding Time',
  score: 'Score',
  you: 'You',
  loading: 'Loading the leaderboard...',
  loadFailed: 'Failed to load the leaderboard',
  empty: 'Nobody is ranked here yet',
  emptyHint: 'A public profile appears as soon as its editor reports some time.',
  pages: 'Pages',
  pageOf: params<{ page: number; pages: number }>('Page {page} of {pages}'),
  previous: 'Previous',
  next: 'Next',
  ownRank: params<{ rank: string; score: string }>('Your rank is {rank}, with a score of {score}.'),
  hiddenRank: params<{ rank: string }>(
    'Your privacy settings keep you off the leaderboard. Your rank would be {rank}.',
  ),
  noRank: 'You have no time in this ranking yet.',

  rules: 'How the ranking works',
  measureTitle: 'One measure for everyone',
  measure: params<{ minutes: number }>(
    'All are measured with the {minutes}-minute idle timeout and in UTC days, whatever their own settings. Only time that an editor reported counts, never time added by hand.',
  ),
  pointsTitle: 'A point a minute',
  points: params<{ max: number }>(
    'The score is minutes of coding, at most {max} a day. Equal scores share a rank. Global is all time; Weekly is today and the six days before it.',
  ),
  optOutTitle: 'You can opt out',
  optOut:
    'Only public profiles that show their statistics appear, as new accounts do. Either switch, in Settings, takes you off the list at once.',
})
