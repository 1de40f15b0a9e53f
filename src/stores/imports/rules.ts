import { persistentAtom } from '@nanostores/persistent'
import { computed } from 'nanostores'
import { $shellText } from '../../i18n/messages/shell'
import { $transferText } from '../../i18n/messages/transfer'
import type { Import } from '../../shared/api/imports'
import { differingRules } from '../../shared/source-rules'
import { createAction } from '../core/action'
import { showSuccess } from '../core/feedback'
import { valueOf } from '../core/remote'
import { $settings, saveSettings } from '../settings/settings'
import { $imports, reconcileAgain } from './imports'

export interface RulesOffer {
  importId: string
  /** Only what differs from the account's settings. */
  rules: Import['sourceRules']
}

/** The import whose offer was taken or turned down, so that it is not made again. */
const $answeredId = persistentAtom<string | undefined>('importRulesAnswered')

/** The settings of the newest import's source, once some of its history is here. */
export const $rulesOffer = computed(
  [$imports, $settings, $answeredId],
  (imports, settingsState, answeredId): RulesOffer | null => {
    const newest = valueOf(imports)?.[0]
    const settings = valueOf(settingsState)
    if (!newest || !settings || newest.id === answeredId) return null
    if (newest.status === 'running' || newest.stored + newest.duplicates === 0) return null
    const rules = differingRules(newest.sourceRules, settings)
    return Object.keys(rules).length > 0 ? { importId: newest.id, rules } : null
  },
)

export const adoptingRules = createAction()

export async function adoptRules({ importId, rules }: RulesOffer): Promise<void> {
  const isAdopted = await adoptingRules.run(async () => {
    await saveSettings(rules)
    $answeredId.set(importId)
    showSuccess($transferText.get().adopted)
  }, $shellText.get().saveFailed)
  if (isAdopted) await reconcileAgain(importId)
}

export function keepOwnRules({ importId }: RulesOffer): void {
  $answeredId.set(importId)
}
