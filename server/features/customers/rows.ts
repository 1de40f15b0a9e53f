import type { Budget, Customer, CustomerDetails } from '../../../src/shared/api/customers'
import type { Db } from '../../platform/db/schema'
import { fold } from '../../time/rule/names'
import { type Assignments, readAssignments } from './assignments'
import type { CustomersTable } from './tables'

export function listCustomerRows(db: Db, userId: number): Promise<CustomersTable[]> {
  return db.selectFrom('customers').selectAll().where('user_id', '=', userId).execute()
}

export function findCustomerRow(db: Db, userId: number, id: string): Promise<CustomersTable | undefined> {
  return db
    .selectFrom('customers')
    .selectAll()
    .where(where => where.and({ user_id: userId, id }))
    .executeTakeFirst()
}

export function detailsOf({ details }: Pick<CustomersTable, 'details'>): CustomerDetails {
  return JSON.parse(details) as CustomerDetails
}

export function budgetOf({ budget }: Pick<CustomersTable, 'budget'>): Budget | null {
  return budget === null ? null : (JSON.parse(budget) as Budget)
}

export function toCustomer(row: CustomersTable, assignments: Assignments): Customer {
  return {
    id: row.id,
    version: row.version,
    ...detailsOf(row),
    projects: assignments.of(row.id).map(({ name }) => name),
    ticketUrl: row.ticket_url,
    budget: budgetOf(row),
    billFrom: row.bill_from,
  }
}

export async function listCustomers(db: Db, userId: number): Promise<Customer[]> {
  const rows = await listCustomerRows(db, userId)
  const assignments = await readAssignments(db, userId)
  return rows.map(row => toCustomer(row, assignments)).sort((a, b) => a.name.localeCompare(b.name, 'en'))
}

export function formerKeysOf({ former_keys }: CustomersTable): string[] {
  return JSON.parse(former_keys) as string[]
}

/** Returns a function from a customer's former name to their present one. A name that is in use maps to itself. */
export async function readCustomerRenames(db: Db, userId: number): Promise<(name: string) => string> {
  const rows = await listCustomerRows(db, userId)
  const today = new Map(
    rows.flatMap(row => formerKeysOf(row).map(key => [key, detailsOf(row).name] as const)),
  )
  for (const row of rows) today.delete(row.name_key)
  return name => today.get(customerKey(name)) ?? name
}

export function customerKey(name: string): string {
  return fold(name.toWellFormed())
}
