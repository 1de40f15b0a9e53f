import type { Selectable } from 'kysely'
import type { GoalTerms } from '../../../src/shared/api/goals'
import type { Db } from '../../platform/db/schema'
import { projectKey } from '../../time/rule/names'
import { detailsOf } from '../customers/rows'
import type { GoalsTable } from './tables'

export interface GoalRow extends Selectable<GoalsTable> {
  /** The name of its customer. */
  customer: string | null
}

export function listGoalRows(db: Db, userId: number): Promise<GoalRow[]> {
  return readGoalRows(db, 'g.user_id', userId)
}

export async function findGoalRow(db: Db, number: number): Promise<GoalRow | undefined> {
  return (await readGoalRows(db, 'g.number', number))[0]
}

async function readGoalRows(db: Db, column: 'g.user_id' | 'g.number', value: number): Promise<GoalRow[]> {
  const rows = await db
    .selectFrom('goals as g')
    .leftJoin('customers as c', join =>
      join.onRef('c.user_id', '=', 'g.user_id').onRef('c.id', '=', 'g.customer_id'),
    )
    .selectAll('g')
    .select('c.details')
    .where(column, '=', value)
    .where(where => where('g.customer_id', 'is', null).or('c.id', 'is not', null))
    .orderBy('g.number')
    .execute()
  return rows.map(({ details, ...row }) => ({ ...row, customer: details && detailsOf({ details }).name }))
}

/** Deletes a goal if its customer is gone. Customers know nothing of goals, so they cannot do it. */
export async function deleteIfOrphaned(db: Db, number: number): Promise<void> {
  await db
    .deleteFrom('goals')
    .where('number', '=', number)
    .where('customer_id', 'is not', null)
    .where(where =>
      where.not(
        where.exists(
          where
            .selectFrom('customers as c')
            .select('c.id')
            .whereRef('c.user_id', '=', 'goals.user_id')
            .whereRef('c.id', '=', 'goals.customer_id'),
        ),
      ),
    )
    .execute()
}

export function termsOf(row: GoalRow): GoalTerms {
  const { kind, period, target_ms: target, project, language, customer, label } = row
  return {
    kind,
    period,
    target,
    project,
    language,
    customer,
    label,
    weekdays: JSON.parse(row.weekdays) as number[],
  }
}

/** Deletes an erased project's goals, because without the project's name they would count all time. */
export async function deleteProjectGoals(tx: Db, userId: number, keys: Set<string>): Promise<void> {
  for (const { number, project } of await listGoalRows(tx, userId)) {
    if (project !== null && keys.has(projectKey(project)))
      await tx.deleteFrom('goals').where('number', '=', number).execute()
  }
}
