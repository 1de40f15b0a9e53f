import { z } from 'zod'
import { GoalForm } from '../../../src/shared/api/goals'
import { toInstant } from '../../../src/shared/time'
import { checked, InstantMs, type Section } from '../../core/export-section'
import { restoreGoal } from './changes'
import { listGoalRows, termsOf } from './rows'

const GoalLine = z.object({
  id: z.uuidv4().toLowerCase(),
  createdAt: InstantMs,
  customerId: z.string().optional(),
  terms: GoalForm,
})

export const GOALS: Section = {
  kind: 'goal',

  async *pages({ services, userId }) {
    const rows = await listGoalRows(services.db, userId)
    // The terms are nested, because their `kind` would clash with the line's.
    yield rows.map(row => ({
      id: row.id,
      createdAt: toInstant(row.created_ms),
      customerId: row.customer_id ?? undefined,
      terms: termsOf(row),
    }))
  },

  restore: checked(GoalLine, ({ services, userId }, { id, createdAt, customerId, terms }) =>
    restoreGoal(services, userId, {
      ...terms,
      id,
      customerId,
      createdMs: Math.min(createdAt, services.clock.now()),
    }),
  ),
}
