import { computed } from 'nanostores'
import { i18n } from './i18n'
import { $locale } from './locale'
import { createTranslator } from './translator'

/** The server's English is its own original, so this group has only translations. */
const $catalog = i18n('server', {})

/** Translates a text that the server worded. One that the catalog lacks stays in English. */
export const $serverText = computed([$catalog, $locale], createTranslator)
