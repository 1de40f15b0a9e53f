import { randomUUID } from 'node:crypto'
import type { Insertable } from 'kysely'
import type { GoalChange, GoalForm } from '../../../src/shared/api/goals'
import { MAX_GOALS } from '../../../src/shared/goals'
import { assertAllowed, readAllowance } from '../../core/allowance/allowance'
import { announce } from '../../core/live/updates'
import type { Db } from '../../platform/db/schema'
import { invalidInput, limitReached, notFound } from '../../platform/http/errors'
import { isStale } from '../../platform/http/versions'
import type { Services } from '../../services'
import { projectKey, usualLanguageKey } from '../../time/rule/names'
import { readNaming } from '../../time/timeline/aliases'
import { findProject } from '../../time/timeline/projects'
import { lockTimeline } from '../../time/timeline/timeline'
import { customerKey, listCustomerRows } from '../customers/rows'
import { type GoalRow, listGoalRows } from './rows'
import type { GoalsTable } from './tables'

interface StoredGoal extends GoalForm {
  id: string
  /** Finds the customer even if their name has changed. */
  customerId?: string
  createdMs: number
}

const TOO_MANY = `You have ${MAX_GOALS} goals, which is the limit. Delete one first`

/** Returns the new goal's id. */
export function createGoal(services: Services, userId: number, terms: GoalForm): Promise<string> {
  return changeGoals(services, userId, async tx => {
    const nowMs = services.clock.now()
    const count = (await listGoalRows(tx, userId)).length + 1
    if (count > MAX_GOALS) throw limitReached(TOO_MANY)
    assertAllowed(await readAllowance(tx, userId, nowMs), { goals: count })
    const id = randomUUID()
    await insertGoal(
      tx,
      userId,
      { ...terms, id, createdMs: nowMs },
      await requireCustomer(tx, userId, terms.customer),
    )
    return id
  })
}

/** Restores a goal regardless of plan, and keeps an existing one. Returns the reason if it cannot. */
export function restoreGoal(services: Services, userId: number, goal: StoredGoal): Promise<string | null> {
  return changeGoals(services, userId, async tx => {
    const rows = await listGoalRows(tx, userId)
    if (rows.some(row => row.id === goal.id)) return null
    if (rows.length >= MAX_GOALS) return TOO_MANY
    const customerId = goal.customer ? await findCustomerId(tx, userId, goal.customerId, goal.customer) : null
    if (customerId === undefined) return 'The goal names a customer that this account lacks'
    // A goal whose customer was deleted is not listed, but keeps its row until the job deletes it.
    await tx
      .deleteFrom('goals')
      .where(where => where.and({ user_id: userId, id: goal.id }))
      .execute()
    await insertGoal(tx, userId, goal, customerId)
    return null
  })
}

/** Returns false, and changes nothing, if `version` is out of date. */
export function updateGoal(
  services: Services,
  userId: number,
  id: string,
  { version, ...sent }: GoalChange,
): Promise<boolean> {
  return changeGoals(services, userId, async tx => {
    const row = (await listGoalRows(tx, userId)).find(each => each.id === id)
    if (!row) throw notFound('Goal')
    if (isStale(version, row.version)) return false
    const { customer = row.customer_id, label = row.label } = sent
    const terms = {
      ...sent,
      label,
      project: await projectToStore(tx, row, sent.project),
      language: await languageToStore(tx, row, sent.language),
    }
    const columns = toColumns(terms, await requireCustomer(tx, userId, customer))
    await tx
      .updateTable('goals')
      // `announced_day` is reset, because a daily and a weekly period can start on the same Monday.
      .set({ ...columns, version: row.version + 1, announced_day: null })
      .where(where => where.and({ user_id: userId, id }))
      .execute()
    return true
  })
}

/** A goal shows a renamed project's new name. If that comes back, the old one is kept, so the goal follows an undo. */
async function projectToStore(tx: Db, row: GoalRow, sent: string | null): Promise<string | null> {
  if (sent === null || row.project === null) return sent
  const shown = await findProject(tx, row.user_id, row.project)
  return shown && projectKey(shown.name) === projectKey(sent) ? row.project : sent
}

/** The same for a language that has an alias. */
async function languageToStore(tx: Db, row: GoalRow, sent: string | null): Promise<string | null> {
  if (sent === null || row.language === null) return sent
  const shownKey = (await readNaming(tx, row.user_id)).keyOf('language', row.language)
  const isAliased = shownKey !== usualLanguageKey(row.language)
  return isAliased && shownKey === usualLanguageKey(sent) ? row.language : sent
}

async function requireCustomer(tx: Db, userId: number, nameOrId?: string | null): Promise<string | null> {
  if (!nameOrId) return null
  const id = await findCustomerId(tx, userId, nameOrId, nameOrId)
  if (id === undefined) throw invalidInput('customer', `You have no customer called "${nameOrId}"`)
  return id
}

async function findCustomerId(
  tx: Db,
  userId: number,
  id: string | undefined,
  name: string,
): Promise<string | undefined> {
  const [rows, key] = [await listCustomerRows(tx, userId), customerKey(name)]
  return (rows.find(row => row.id === id) ?? rows.find(row => row.name_key === key))?.id
}

export function deleteGoal(services: Services, userId: number, id: string): Promise<void> {
  return changeGoals(services, userId, async tx => {
    const { numDeletedRows } = await tx
      .deleteFrom('goals')
      .where(where => where.and({ user_id: userId, id }))
      .executeTakeFirst()
    if (numDeletedRows === 0n) throw notFound('Goal')
  })
}

/** The lock keeps the goal limit exact. The new revision makes the job recheck and open tabs refetch. */
async function changeGoals<Result>(
  services: Services,
  userId: number,
  work: (tx: Db) => Promise<Result>,
): Promise<Result> {
  const { result, revision } = await lockTimeline(services.db, userId, async ({ tx, timeline }) => ({
    result: await work(tx),
    revision: ++timeline.revision,
  }))
  announce(services, userId, [{ revision }])
  return result
}

async function insertGoal(
  tx: Db,
  userId: number,
  goal: StoredGoal,
  customerId: string | null,
): Promise<void> {
  await tx
    .insertInto('goals')
    .values({ user_id: userId, id: goal.id, created_ms: goal.createdMs, ...toColumns(goal, customerId) })
    .execute()
}

function toColumns(
  terms: GoalForm,
  customerId: string | null,
): Omit<Insertable<GoalsTable>, 'user_id' | 'id' | 'created_ms'> {
  const { kind, period, target, project, language, weekdays } = terms
  return {
    kind,
    period,
    target_ms: target,
    project,
    language,
    customer_id: customerId,
    label: terms.label?.toWellFormed() || null,
    weekdays: JSON.stringify(weekdays),
  }
}
