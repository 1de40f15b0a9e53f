import type { Stint } from '../../server/app'
import { findUser } from '../../server/core/accounts/users'
import { addCustomer } from '../../server/features/customers/changes'
import { setLabels } from '../../server/features/customers/labels'
import { listCustomers } from '../../server/features/customers/rows'
import { localDay } from '../../server/time/rule/zone'
import { findProject } from '../../server/time/timeline/projects'
import { lockTimeline } from '../../server/time/timeline/timeline'
import { CustomerForm } from '../../src/shared/api/customers'
import { sumOf } from '../../src/shared/sum'
import { type Day, dayToDate, HOUR_MS, startOfMonth } from '../../src/shared/time'
import { MAIN_ACCOUNT } from './accounts'
import { inventDay } from './activity'

const CONTRACT_HOURS = 40
/** Near the budget's end, so that the dashboard shows it. */
const CONTRACT_USED_MS = 0.83 * CONTRACT_HOURS * HOUR_MS

export const RETAIL = CustomerForm.parse({
  name: 'Example Retail Ltd',
  email: 'accounts@retail.example',
  phone: '+91 00000 00001',
  address: '2 Placeholder Road\nSample City 000002\nIndia',
  taxId: 'DEMO-TAX-0002',
  hourlyRate: 2500_00,
  currency: 'INR',
  taxRate: 18,
  roundUpMinutes: 15,
  projects: ['storefront', 'billing-api'],
  ticketUrl: 'https://tracker.retail.example/browse/{ticket}',
  budget: { period: 'month', hours: 80 },
})

const LOGISTICS = CustomerForm.parse({
  name: 'Sample Logistics Inc',
  email: 'payables@logistics.example',
  address: '3 Specimen Avenue\nDemo Falls 00003\nUnited States',
  hourlyRate: 90_00,
  currency: 'USD',
  includeAgentCost: true,
  projects: ['log-shipper'],
})

const LABELS = {
  storefront: ['work', 'frontend'],
  'billing-api': ['work'],
  'log-shipper': ['work'],
  handbook: ['work'],
  'ray-tracer': ['personal'],
}

/** The made-up work differs with the date, so a contract of a fixed age could be half used or overrun. */
function contractStart(today: Day): Day {
  let start = today
  for (let usedMs = 0; usedMs < CONTRACT_USED_MS;) {
    const { works } = inventDay(MAIN_ACCOUNT, --start)
    const billed = works.filter(({ project }) => LOGISTICS.projects?.includes(project.name))
    usedMs += sumOf(billed, work => work.endMs - work.startMs)
  }
  return start
}

/** Runs until the account has a customer, so that a visitor's changes stay. */
export async function seedCustomers({ services: { db, clock } }: Stint): Promise<void> {
  const user = await findUser(db, MAIN_ACCOUNT.username)
  if (!user) throw new Error(`The demo has no account called ${MAIN_ACCOUNT.username}`)
  if ((await listCustomers(db, user.id)).length > 0) return

  await lockTimeline(db, user.id, async ({ tx }) => {
    for (const [name, labels] of Object.entries(LABELS)) {
      const project = await findProject(tx, user.id, name)
      if (project) await setLabels(tx, user.id, project.name, labels)
    }
  })
  const today = localDay(MAIN_ACCOUNT, clock.now())
  const start = dayToDate(contractStart(today))
  // The demo's invoice bills last month, which leaves this month unbilled.
  const lastMonth = dayToDate(startOfMonth(startOfMonth(today) - 1))
  await addCustomer(db, user.id, { ...RETAIL, billFrom: lastMonth })
  await addCustomer(db, user.id, {
    ...LOGISTICS,
    billFrom: start,
    budget: { period: 'total', hours: CONTRACT_HOURS, start },
  })
}
