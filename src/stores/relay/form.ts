import { atom, map, onMount } from 'nanostores'
import { $relayText } from '../../i18n/messages/relay'
import { $transferText } from '../../i18n/messages/transfer'
import type { Relay } from '../../shared/api/relay'
import { createAction } from '../core/action'
import { callForData, type RequestError } from '../core/api'
import { causeOf, showSuccess } from '../core/feedback'
import { withProof } from '../core/proof'
import { versionedForm } from '../core/versions'
import { showRelay } from './relay'

type Field = 'address' | 'key'

export const $relayForm = map({ address: '', key: '' })
/** What is wrong with each field, until it is edited. */
export const $relayProblems = atom<Partial<Record<Field, string>>>({})
/** Whether the form is open for a relay that exists. */
export const $isChangingRelay = atom(false)

export const savingRelay = createAction()

export const relayEditing = versionedForm<Relay, { address: string }>({
  toForm: ({ address }) => ({ address }),
  read: () => ({ address: $relayForm.get().address }),
  adopt: fields => $relayForm.set({ ...$relayForm.get(), ...fields }),
})

// The key is dropped when the card leaves the screen.
onMount($isChangingRelay, () => () => resetRelayForm())

/** Opens the form for a relay, or closes and empties it. */
export function resetRelayForm(relay?: Relay): void {
  $relayForm.set({ address: relay?.address ?? '', key: '' })
  $relayProblems.set({})
  relayEditing.begin(relay && { version: relay.version, form: { address: relay.address } })
  $isChangingRelay.set(relay !== undefined)
}

export function typeRelayField(field: Field, value: string): void {
  $relayForm.setKey(field, value)
  $relayProblems.set({ ...$relayProblems.get(), [field]: undefined })
}

export async function saveRelay(): Promise<void> {
  const { addressMissing, keyMissing } = $transferText.get()
  const { address, key } = $relayForm.get()
  $relayProblems.set({
    ...(!address.trim() && { address: addressMissing }),
    ...(!key.trim() && { key: keyMissing }),
  })
  if (!address.trim() || !key.trim()) return
  await savingRelay.run(async () => {
    const saved = await relayEditing.save(version =>
      withProof(proof => callForData('PUT /user/relay', { body: { address, key, version, ...proof } })),
    )
    showRelay(saved)
    resetRelayForm()
    showSuccess($relayText.get().saved)
  }, explainFailure)
}

function explainFailure(error: RequestError): string {
  const { field } = error.failure
  if (field !== 'address' && field !== 'key') return causeOf(error)
  $relayProblems.set({ [field]: causeOf(error) })
  return $relayText.get().saveFailed
}
