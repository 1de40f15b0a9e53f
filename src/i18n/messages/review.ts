import { i18n } from '../i18n'

export const $reviewText = i18n('review', {
  title: "Year in Review",
})
