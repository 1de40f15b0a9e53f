import { translationsLoading } from '@nanostores/i18n'
import { atom, computed, onMount } from 'nanostores'
import { i18n } from '../../i18n/i18n'
import { $settingsText } from '../../i18n/messages/settings'
import { $shellText } from '../../i18n/messages/shell'
import type { Settings } from '../../shared/api/settings'
import { accountErrorMessage } from '../accounts/account'
import { createAction } from '../core/action'
import type { RequestError } from '../core/api'
import { showError, showSuccess } from '../core/feedback'
import { $theme } from '../core/preferences'
import { valueOf } from '../core/remote'
import { $route } from '../core/router'
import { $userId } from '../core/token'
import { versionedForm } from '../core/versions'
import { dismissAgentTimeOffer } from './counting'
import {
  type Edits,
  type FieldName,
  findProblem,
  type Problem,
  type SettingsFields,
  TAB_OF,
  toChange,
  toFields,
} from './fields'
import { $settings, saveSettings, showSettings } from './settings'
import { openSettingsTab } from './tab'

/** Only the changed fields, so that a refresh keeps them and a save does not overwrite changes made elsewhere. */
const $edits = atom<Edits>({})

const $saved = computed($settings, state => {
  const settings = valueOf(state)
  return settings && toFields(settings)
})

export const $settingsForm = computed([$saved, $edits], (saved, edits) => saved && { ...saved, ...edits })

export const $unsavedFields = computed([$saved, $edits], (saved, edits) =>
  (Object.keys(edits) as FieldName[]).filter(name => edits[name] !== saved?.[name]),
)

/** What is wrong with a field, until it is edited. */
export const $problem = atom<Problem | null>(null)

export const savingSettings = createAction()

export const settingsEditing = versionedForm<Settings, SettingsFields>({
  toForm: toFields,
  read: () => $edits.get(),
  adopt(fields, newer) {
    // `showSettings` can change the theme, which drops the user's edit of it, so the edits are put back.
    const edits = $edits.get()
    showSettings(newer)
    $edits.set(edits)
    dropEdits(name => name in fields)
  },
})

// The settings were fetched when the app opened, and another device may have changed them since.
onMount($settingsForm, () => {
  if ($settings.get().status === 'ready') void $settings.refresh()
})

// The top bar's theme button overrides an unsaved choice of theme.
$theme.listen(() => dropEdits(name => name === 'theme'))
$userId.listen(() => discardEdits())

// Otherwise a later Save would apply edits that the user has long forgotten.
$route.listen(route => {
  if (route?.route === 'settings') return
  if (Object.keys($edits.get()).length > 0 && !savingSettings.$isBusy.get())
    showError($settingsText.get().discarded)
  discardEdits()
})

export function editSetting<Name extends FieldName>(name: Name, value: SettingsFields[Name]): void {
  if ($problem.get()?.field === name) $problem.set(null)
  savingSettings.$error.set(null)
  if (Object.keys($edits.get()).length === 0 && !savingSettings.$isBusy.get()) beginEditing()
  // During a save, the saved value is about to change, so going back to it is an edit too.
  if (value === $saved.get()?.[name] && !savingSettings.$isBusy.get()) dropEdits(other => other === name)
  else $edits.set({ ...$edits.get(), [name]: value })
}

function beginEditing(): void {
  const settings = valueOf($settings.get())
  settingsEditing.begin(settings && { version: settings.version, form: toFields(settings) })
}

export function discardEdits(): void {
  settingsEditing.begin()
  $edits.set({})
  $problem.set(null)
  savingSettings.$error.set(null)
}

/** Saves the edits of every tab. */
export async function saveEdits(): Promise<void> {
  const sent = $edits.get()
  const problem = findProblem(sent)
  if (problem) {
    showProblem(problem)
    showError($shellText.get().saveFailed)
    return
  }
  await savingSettings.run(async () => {
    await settingsEditing.save(version => saveSettings({ ...toChange(sent), version }))
    beginEditing()
    if (sent.counting) dismissAgentTimeOffer()
    dropEdits(name => $edits.get()[name] === sent[name])
    // Waits for a newly chosen language, so that the toast is shown in it.
    await translationsLoading(i18n)
    showSuccess($settingsText.get().saved)
  }, explainFailure)
}

function explainFailure(error: RequestError): string {
  const { field = '' } = error.failure
  if (field in TAB_OF)
    showProblem({ field: field as FieldName, message: accountErrorMessage(error) ?? error.message })
  return $shellText.get().saveFailed
}

function showProblem(problem: Problem): void {
  $problem.set(problem)
  openSettingsTab(TAB_OF[problem.field])
}

function dropEdits(isDropped: (name: FieldName) => boolean): void {
  const kept = Object.entries($edits.get()).filter(([name]) => !isDropped(name as FieldName))
  $edits.set(Object.fromEntries(kept))
}
