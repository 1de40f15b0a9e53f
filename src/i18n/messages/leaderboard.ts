import { count, i18n, params } from '../i18n'

export const $leaderboardText = i18n('leaderboard', {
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
})
