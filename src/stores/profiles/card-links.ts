import { atom } from 'nanostores'
import { $cardLinkText } from '../../i18n/messages/card-links'
import { $connectText } from '../../i18n/messages/connect'
import type { CardLink, CardLinkForm } from '../../shared/api/card-links'
import { attempt, createAction } from '../core/action'
import { call, callForData } from '../core/api'
import { confirm } from '../core/confirm'
import { showSuccess } from '../core/feedback'
import { remote } from '../core/remote'

export const $cardLinks = remote({
  load: (_params, signal) => callForData('GET /user/card-links', { signal }),
})

/** The id of the link that the user chose for the snippets. Empty for the public profile. */
export const $chosenLinkId = atom('')

export const creatingCardLink = createAction()

export function createCardLink(body: CardLinkForm): Promise<boolean> {
  const text = $cardLinkText.get()
  return creatingCardLink.run(async () => {
    const { id } = await callForData('POST /user/card-links', { body })
    await $cardLinks.refresh()
    $chosenLinkId.set(id)
    showSuccess(text.created)
  }, text.createFailed)
}

export async function revokeCardLink({ id, name }: CardLink): Promise<void> {
  const text = $cardLinkText.get()
  if (!(await confirm(text.revokeQuestion({ name }), $connectText.get().revoke))) return
  await attempt(async () => {
    await call('DELETE /user/card-links/:id', { params: { id } })
    $cardLinks.patch(links => links.filter(link => link.id !== id))
    showSuccess(text.revoked)
  }, text.revokeFailed)
}
