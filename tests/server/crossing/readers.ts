import { LEAD_IN_DAYS } from '../../../src/shared/commit-limits'
import { MINUTE } from '../../support/heartbeats'
import { dataOf } from '../../support/invoices'
import { GOAL_MINUTES, MARCH, TEAM_PROJECTS } from './account'

// Each reader has the same figures twice: `naive` takes them from the model, and `real` from the server.

const IN_MARCH = new URLSearchParams(MARCH)
const isInMarch = ({ date }) => date >= MARCH.start

/** Sums pairs of a key and an amount, and leaves out the zeros. */
function tally(...lists) {
  const sums = {}
  for (const [key, amount] of lists.flat()) if (amount) sums[key] = (sums[key] ?? 0) + amount
  return sums
}

const timeBy = (works, keyOf) => works.map(work => [keyOf(work), MINUTE])
const tokensBy = (works, keyOf) => works.map(work => [keyOf(work), work.tokens])
/** A plain number is a ticket of one project. */
const ticketKey = ({ ticket, project }) => (ticket === '12' ? `${project} 12` : ticket)

export const TERMS = {
  customer: { name: 'Acme' },
  hourlyRate: 60_00,
  currency: 'USD',
  groupBy: 'ticket',
  includeLate: false,
}
export const AGENT_TERMS = { ...TERMS, agentHourlyRate: 6_00, includeAgentCost: true, includeCommits: true }

export function naiveInvoice({ own, agents = [], usage = [] }, nameOf = project => project) {
  return tally(
    timeBy(own, ({ project, ticket }) => `${nameOf(project)} ${ticket}`),
    timeBy(agents, ({ project }) => `${project} agents`),
    tokensBy(usage, ({ project }) => `${project} cost`),
  )
}

export function realInvoice({ timesheets, agentSheets = [] }) {
  return tally(
    timesheets.flatMap(({ project, days }) =>
      days.flatMap(day => day.tickets).map(({ ticket, billed }) => [`${project} ${ticket}`, billed]),
    ),
    agentSheets.flatMap(({ project, days }) =>
      days.flatMap(day => [
        [`${project} agents`, day.duration],
        [`${project} cost`, day.costMicros],
      ]),
    ),
  )
}

async function tryDraft(user, path, form) {
  const draft = await dataOf(user.post(path, { ...form, ...MARCH }))
  await dataOf(user.delete(`${path}/${draft.id}`))
  return realInvoice(draft)
}

const tickets = {
  naive: model =>
    tally(
      timeBy(model.own().filter(isInMarch), ticketKey),
      timeBy(model.agents().filter(isInMarch), work => `${ticketKey(work)} agents`),
    ),
  async real({ user }) {
    const { data, withoutTicket } = (await user.get(`/tickets?${IN_MARCH}`)).body
    return tally(
      [...data, { ...withoutTicket, ticket: null, projects: [] }].flatMap(row => {
        const key = ticketKey({ ticket: row.ticket, project: row.projects[0] })
        return [
          [key, row.duration],
          [`${key} agents`, row.agentDuration],
        ]
      }),
    )
  },
}

const commits = {
  naive(model) {
    const own = model.own()
    const all = model.commits.map(each => ({ ...each, project: model.finalName(each.project) }))
    function timeOf({ project, branch, minute }) {
      const ofProject = all.filter(each => each.project === project)
      const earlier = ofProject.filter(each => each.branch === branch && each.minute < minute)
      const leadIn = Math.min(...ofProject.map(each => each.minute)) - LEAD_IN_DAYS * 24 * 60
      const since = Math.max(leadIn, ...earlier.map(each => each.minute))
      const isIts = work => work.project === project && work.branch === branch
      return own.filter(work => isIts(work) && since <= work.minute && work.minute < minute).length * MINUTE
    }
    const listed = all.filter(({ heir, minute }) => !heir && model.dateOf(minute) >= MARCH.start)
    return Object.fromEntries(
      listed.map(each => {
        const versions = all.filter(({ hash, heir }) => (heir ?? hash) === each.hash)
        const duration = versions.reduce((sum, version) => sum + timeOf(version), 0)
        return [each.hash, [each.project, model.ticketOf(each), duration]]
      }),
    )
  },
  async real({ user }) {
    const listed = await dataOf(user.get(`/commits?${IN_MARCH}`))
    return Object.fromEntries(listed.map(each => [each.hash, [each.project, each.ticket, each.duration]]))
  },
}

const budgets = {
  naive(model) {
    const own = model.own()
    const of = name => own.filter(({ project }) => model.customerOf(project) === name)
    const agents = model.agents().filter(work => isInMarch(work) && model.customerOf(work.project))
    // Every invoice goes to Acme, so all late time in its projects is its own.
    const unbilled = model.unbilled(({ project }) => model.customerOf(project) === 'Acme').own
    return tally(
      timeBy(of('Acme').filter(isInMarch), () => 'Acme'),
      timeBy(
        of('Globex').filter(({ date }) => date >= '2026-03-02'),
        () => 'Globex',
      ),
      timeBy(agents, ({ project }) => `${model.customerOf(project)} agents`),
      timeBy(unbilled, () => 'Acme unbilled'),
    )
  },
  async real({ user }) {
    const { balances } = await dataOf(user.get('/balances'))
    const unbilled = await dataOf(user.get(`/customers/${balances[0].customer.id}/unbilled`))
    return tally(
      balances.map(({ customer, budgetUsed }) => [customer.name, budgetUsed]),
      balances.map(({ customer, agents }) => [`${customer.name} agents`, agents.duration]),
      [['Acme unbilled', unbilled.duration]],
    )
  },
}

const goals = {
  naive(model) {
    const own = model.own()
    const counts = ({ project, customer, label }, name) =>
      (!project || model.finalName(project) === name) &&
      (!customer || model.customerOf(name) === customer) &&
      (!label || model.family(name).some(each => model.labels.get(each) === label))
    return tally(
      [...model.goals.values()].flatMap(goal => {
        const counted = own.filter(({ project }) => counts(goal, project))
        const days = Object.entries(tally(timeBy(counted, ({ date }) => date)))
        return days.map(([date, ms]) => [
          `${goal.id} ${date} ${ms >= GOAL_MINUTES * MINUTE ? 'met' : 'missed'}`,
          ms,
        ])
      }),
    )
  },
  async real({ user }) {
    const { goals } = await dataOf(user.get('/goals'))
    return tally(
      goals.flatMap(({ id, earlier }) =>
        earlier.map(day => [`${id} ${day.start} ${day.status}`, day.duration]),
      ),
    )
  },
}

const agentFigures = {
  naive: model =>
    tally(
      ...['project', 'date'].flatMap(field => [
        timeBy(model.agents(), work => work[field]),
        tokensBy(model.usage(), work => `${work[field]} cost`),
      ]),
      timeBy(model.own(), ({ date }) => `${date} own`),
    ),
  async real({ user }) {
    const { projectStats, daily } = await dataOf(user.get('/agents/stats?period=30days'))
    const rows = [...Object.entries(projectStats), ...daily.map(day => [day.date, day])]
    return tally(
      rows.flatMap(([key, { duration, costMicros, ownDuration }]) => [
        [key, duration],
        [`${key} cost`, costMicros],
        [`${key} own`, ownDuration],
      ]),
    )
  },
}

const teamProjects = {
  naive(model) {
    const keyOf = ({ project, ticket, date }) =>
      `${date} ${model.links.has(project) ? `${model.links.get(project)} ${ticket}` : 'null null'}`
    return {
      ...tally(
        timeBy(model.own(), keyOf),
        timeBy(model.agents(), work => `${keyOf(work)} agents`),
      ),
      ...naiveInvoice({ own: model.unbilledByTeam(isInMarch) }, project => model.links.get(project)),
    }
  },
  async real({ user, team }) {
    const { rows } = await dataOf(user.get(`${team}/reports?period=30days&groupBy=day,project,ticket`))
    return {
      ...tally(
        rows.flatMap(({ day, project, ticket, duration, agentDuration }) => [
          [`${day} ${project} ${ticket}`, duration],
          [`${day} ${project} ${ticket} agents`, agentDuration],
        ]),
      ),
      ...(await tryDraft(user, `${team}/invoices`, { ...TERMS, projects: Object.values(TEAM_PROJECTS) })),
    }
  },
}

/** The projects that have any work. */
export function projectsOf(model) {
  return [...new Set([...model.own(), ...model.agents(), ...model.usage()].map(work => work.project))].sort()
}

/** A draft for everything holds all that is unbilled, so no hour is billed twice and none is lost. */
const invoices = {
  naive: model => naiveInvoice(model.unbilled(isInMarch)),
  real: ({ user, model }) => tryDraft(user, '/invoices', { ...AGENT_TERMS, projects: projectsOf(model) }),
}

export const READERS = { tickets, commits, budgets, goals, agentFigures, teamProjects, invoices }
