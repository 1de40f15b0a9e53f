import { computed, type ReadableAtom } from 'nanostores'
import { i18n } from './i18n'

type Translate = (english: string) => string

/** Each language but English brings its own `translate`. */
const $group: ReadableAtom<{ translate?: Translate }> = i18n('server', {})

/** Translates a text that the server worded. One that the catalog lacks stays in English. */
export const $serverText = computed($group, ({ translate }): Translate => translate ?? (english => english))
