import { $colorText } from '../../i18n/messages/colors'
import { attempt } from './action'
import { call } from './api'
import { $storedColors } from './project-colors'

/** Choices are sent in order, so that the last one wins. */
let sending: Promise<unknown> = Promise.resolve()

/** Null lets the server give the project a colour. Returns whether it was saved. */
export function chooseProjectColor(id: string, color: string | null): Promise<boolean> {
  const sent = sending.then(() =>
    attempt(async () => {
      await call('PUT /projects/:id', { params: { id }, body: { color } })
      await $storedColors.refresh()
    }, $colorText.get().failed),
  )
  sending = sent
  return sent
}
