import { count, i18n, params } from '../i18n'

export const $adjustmentsText = i18n('adjustments', {
  title: 'Adjusted Heartbeats',
  intro: 'Their time was counted, but a field could not be stored as it was sent.',
  cut: params<{ field: string }>('The field {field} was shortened'),
  dropped: params<{ field: string }>('The field {field} was left out'),
  adjusted: count({ one: '{count} adjusted', other: '{count} adjusted' }),
})
