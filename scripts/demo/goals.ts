import type { Stint } from '../../server/app'
import { findUser } from '../../server/core/accounts/users'
import { restoreGoal } from '../../server/features/goals/changes'
import type { GoalTerms } from '../../src/shared/api/goals'
import { EVERY_WEEKDAY } from '../../src/shared/goals'
import { DAY_MS, HOUR_MS } from '../../src/shared/time'
import { MAIN_ACCOUNT } from './accounts'
import { RETAIL } from './customers'

const AGE_MS = 180 * DAY_MS
const EVERYTHING = { project: null, language: null, customer: null, label: null, weekdays: EVERY_WEEKDAY }

/** By ids that are fixed, so that the next start knows a goal even after a visitor has edited it. */
const GOALS: Record<string, GoalTerms> = {
  '6f1d7c52-0b0e-4c55-9a43-2d6a1f0c8e01': {
    ...EVERYTHING,
    kind: 'atLeast',
    period: 'day',
    target: 2 * HOUR_MS,
    weekdays: [0, 1, 2, 3, 4],
  },
  '6f1d7c52-0b0e-4c55-9a43-2d6a1f0c8e02': {
    ...EVERYTHING,
    kind: 'atLeast',
    period: 'week',
    target: 6 * HOUR_MS,
    project: 'storefront',
  },
  '6f1d7c52-0b0e-4c55-9a43-2d6a1f0c8e03': {
    ...EVERYTHING,
    kind: 'atMost',
    period: 'week',
    target: 30 * HOUR_MS,
  },
  '6f1d7c52-0b0e-4c55-9a43-2d6a1f0c8e04': {
    ...EVERYTHING,
    kind: 'atLeast',
    period: 'month',
    target: 50 * HOUR_MS,
    customer: RETAIL.name,
  },
  '6f1d7c52-0b0e-4c55-9a43-2d6a1f0c8e05': {
    ...EVERYTHING,
    kind: 'atLeast',
    period: 'month',
    target: 4 * HOUR_MS,
    label: 'personal',
  },
}

export async function seedGoals({ services }: Stint): Promise<void> {
  const user = await findUser(services.db, MAIN_ACCOUNT.username)
  if (!user) throw new Error(`The demo has no account called ${MAIN_ACCOUNT.username}`)
  const createdMs = services.clock.now() - AGE_MS
  for (const [id, terms] of Object.entries(GOALS))
    await restoreGoal(services, user.id, { ...terms, id, createdMs })
}
