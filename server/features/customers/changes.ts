import { randomUUID } from 'node:crypto'
import type { Customer, CustomerForm } from '../../../src/shared/api/customers'
import { CUSTOMER_PROJECTS_MAX } from '../../../src/shared/customer-limits'
import { CUSTOMERS_MAX } from '../../../src/shared/invoice-limits'
import type { Db } from '../../platform/db/schema'
import { ApiError, invalidInput, limitReached, notFound } from '../../platform/http/errors'
import { assertVersion } from '../../platform/http/versions'
import { type LockedTimeline, lockTimeline } from '../../time/timeline/timeline'
import { assign, readAssignments, release } from './assignments'
import { customerKey, detailsOf, findCustomerRow, formerKeysOf, listCustomerRows, toCustomer } from './rows'
import type { CustomersTable } from './tables'

export const FORMER_NAMES_MAX = 20

export function addCustomer(db: Db, userId: number, form: CustomerForm): Promise<Customer> {
  return lockTimeline(db, userId, open => insertCustomer(open, randomUUID(), form))
}

export async function insertCustomer(
  open: LockedTimeline,
  id: string,
  form: CustomerForm,
  formerKeys: string[] = [],
): Promise<Customer> {
  const rows = await listCustomerRows(open.tx, open.timeline.userId)
  assertNameFree(rows, form.name)
  if (rows.length >= CUSTOMERS_MAX) throw limitReached(`An account can hold ${CUSTOMERS_MAX} customers`)
  return saveCustomer(
    open,
    {
      id,
      version: 0,
      former_keys: JSON.stringify(formerKeys),
      ticket_url: null,
      budget: null,
      bill_from: null,
      announced: null,
    },
    form,
  )
}

export function changeCustomer(
  db: Db,
  userId: number,
  id: string,
  form: CustomerForm,
  version?: number,
): Promise<Customer> {
  return lockTimeline(db, userId, async open => {
    const rows = await listCustomerRows(open.tx, userId)
    const row = rows.find(each => each.id === id)
    if (!row) throw notFound('Customer')
    const others = rows.filter(each => each !== row)
    assertNameFree(others, form.name)
    await assertVersion(version, row.version, async () =>
      toCustomer(row, await readAssignments(open.tx, userId)),
    )
    const former = new Set([...formerKeysOf(row), row.name_key])
    former.delete(customerKey(form.name))
    return saveCustomer(
      open,
      { ...row, former_keys: JSON.stringify([...former].slice(-FORMER_NAMES_MAX)) },
      form,
    )
  })
}

export function deleteCustomer(db: Db, userId: number, id: string): Promise<void> {
  return lockTimeline(db, userId, async ({ tx, timeline }) => {
    const assignments = await readAssignments(tx, userId)
    await release(tx, userId, assignments.lineage, assignments.of(id))
    const { numDeletedRows } = await tx
      .deleteFrom('customers')
      .where(where => where.and({ user_id: userId, id }))
      .executeTakeFirstOrThrow()
    if (numDeletedRows === 0n) throw notFound('Customer')
    timeline.revision++
  })
}

/** Gives a project to a customer, or to none. Both customers' lists change, so their versions rise. */
export async function moveProject(
  tx: Db,
  userId: number,
  project: string,
  customerId: string | null,
): Promise<void> {
  const assignments = await readAssignments(tx, userId)
  const before = assignments.find(project)
  if ((before?.customerId ?? null) === customerId) return
  if (before) await release(tx, userId, assignments.lineage, [before])
  if (customerId !== null) {
    if (!(await findCustomerRow(tx, userId, customerId)))
      throw invalidInput('customerId', 'You have no such customer')
    if (assignments.of(customerId).length >= CUSTOMER_PROJECTS_MAX)
      throw limitReached(`A customer can have ${CUSTOMER_PROJECTS_MAX} projects`)
    await assign(tx, userId, assignments.lineage, project, customerId)
  }
  await tx
    .updateTable('customers')
    .set(set => ({ version: set('version', '+', 1) }))
    .where('user_id', '=', userId)
    .where('id', 'in', [before?.customerId ?? [], customerId ?? []].flat())
    .execute()
}

function assertNameFree(others: CustomersTable[], name: string): void {
  const key = customerKey(name)
  if (others.some(row => row.name_key === key))
    throw new ApiError(409, 'conflict', 'You already have a customer of this name', { field: 'name' })
}

/** The new revision makes budgets and goals be checked again, and open tabs refetch. */
async function saveCustomer(
  { tx, timeline }: LockedTimeline,
  stored: Pick<
    CustomersTable,
    'id' | 'version' | 'former_keys' | 'ticket_url' | 'budget' | 'bill_from' | 'announced'
  >,
  { projects, ticketUrl, budget, billFrom = stored.bill_from, ...details }: CustomerForm,
): Promise<Customer> {
  const { userId } = timeline
  const row: CustomersTable = {
    user_id: userId,
    id: stored.id,
    version: stored.version + 1,
    name_key: customerKey(details.name),
    former_keys: stored.former_keys,
    details: JSON.stringify(details),
    ticket_url: ticketUrl === undefined ? stored.ticket_url : (ticketUrl?.toWellFormed() ?? null),
    budget: budget === undefined ? stored.budget : budget && JSON.stringify(budget),
    bill_from: billFrom,
    checked_revision: null,
    announced: stored.announced,
  }
  // `upsert` would wait for the commit on PostgreSQL, and the projects' rows refer to this one.
  await tx
    .insertInto('customers')
    .values(row)
    .onConflict(conflict => conflict.columns(['user_id', 'id']).doUpdateSet(row))
    .execute()
  if (projects) await setProjects(tx, userId, row.id, projects)
  timeline.revision++
  return toCustomer(row, await readAssignments(tx, userId))
}

/** A project that stays keeps its row, so a list that is sent back as it was read still follows an undo. */
async function setProjects(tx: Db, userId: number, id: string, names: string[]): Promise<void> {
  const assignments = await readAssignments(tx, userId)
  const wanted = new Map(names.map(name => name.toWellFormed()).map(name => [assignments.keyOf(name), name]))
  for (const name of wanted.values()) {
    const taken = assignments.find(name)
    if (!taken) await assign(tx, userId, assignments.lineage, name, id)
    else if (taken.customerId !== id) {
      const owner = detailsOf((await findCustomerRow(tx, userId, taken.customerId)) as CustomersTable)
      const message = `The project "${taken.name}" belongs to ${owner.name}. Take it from them first`
      throw new ApiError(409, 'conflict', message, { field: 'projects' })
    }
  }
  const dropped = assignments.of(id).filter(({ key }) => !wanted.has(key))
  await release(tx, userId, assignments.lineage, dropped)
}
