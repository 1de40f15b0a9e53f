import { i18n } from '../i18n'

export const $colorText = i18n('colors', {
  color: 'Colour',
  automatic: 'Automatic',
  custom: 'Another colour',
  failed: 'Failed to change the colour',
  violet: 'Violet',
  amber: 'Amber',
  mint: 'Mint',
  pink: 'Pink',
  sky: 'Sky blue',
  green: 'Green',
  rust: 'Rust',
  lilac: 'Lilac',
  navy: 'Navy',
  lime: 'Lime',
  purple: 'Purple',
  sand: 'Sand',
})
