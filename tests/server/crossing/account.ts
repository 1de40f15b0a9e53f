import fc from 'fast-check'
import { expect } from 'vitest'
import { CLAUDE } from '../../support/agents'
import { MINUTE } from '../../support/heartbeats'
import { dataOf } from '../../support/invoices'
import { NOW } from '../../support/stint'
import { Model, TIMEOUT_MINUTES } from './model'

// Gives a real account and its model the same history.

export const PROJECTS = ['quince', 'walnut', 'juniper']
export const TEAM_PROJECTS = { quince: 'Store', walnut: 'Journal' }
export const BURST_MINUTES = 30
export const GOAL_MINUTES = 10
export const FIRST_DAY = '2026-02-27'
export const MARCH = { start: '2026-03-01', end: '2026-03-12' }

const minuteAt = time => Date.parse(`2026-${time}Z`) / MINUTE
export const toInstant = minute => new Date(minute * MINUTE).toISOString()

/** Work lies around the instants at which March begins in the calendars under test, and a change of clocks. */
export const BURSTS = ['02-28T18:00', '02-28T23:45', '03-01T04:45', '03-08T06:45'].map(minuteAt)
export const LATE_BURST = minuteAt('03-01T02:45')
/**
 * One move takes all of this burst, which has no agents. Erasing near a move that cuts a gap adds corrections
 * that no guide spells out, so the erasure's own property test covers that.
 */
const MOVED_BURST = minuteAt('03-01T08:45')

export const project = fc.constantFrom(...PROJECTS)
const branch = fc.constantFrom('main', 'ACME-1-cart', '12-fix', 'new-login')
const tokens = fc.integer({ min: 1, max: 9 }).map(count => count * 100_000)
const ownWork = fc.record({ project, branch })
const agentWork = fc.record({ project, branch, session: fc.constantFrom('a', 'b'), tokens })
const promptWork = fc.record({ project, branch, session: fc.constant('a'), isPrompt: fc.constant(true) })

function burstOf(start, ...works) {
  const slot = fc.oneof(fc.constant(null), ...works)
  return fc
    .array(slot, { minLength: BURST_MINUTES, maxLength: BURST_MINUTES })
    .map(slots => slots.flatMap((work, index) => (work ? { ...work, minute: start + index } : [])))
}

export const burstAt = start => burstOf(start, ownWork, ownWork, agentWork, agentWork, agentWork, promptWork)

export const history = fc.record({
  bursts: fc.tuple(...BURSTS.map(burstAt), burstOf(MOVED_BURST, ownWork)),
  move: fc.constantFrom({ project: 'quince', ticket: 'OPS-7' }, { from: 'quince', project: 'juniper' }),
})

export async function upload({ user, model }, heartbeats) {
  await user.send(
    heartbeats.map(({ minute, project, branch, session, tokens, isPrompt }) => ({
      time: minute * 60,
      entity: 'src/a.ts',
      project,
      branch,
      ...(session && { category: 'ai coding', user_agent: CLAUDE, ai_session: session }),
      ai_input_tokens: tokens,
      ai_prompt_length: isPrompt && 40,
    })),
  )
  model.heartbeats = [...model.heartbeats, ...structuredClone(heartbeats)].sort((a, b) => a.minute - b.minute)
  for (const { project } of heartbeats) model.erasedNames.delete(project)
}

export async function correct({ user, model }, request) {
  const { kind, start, end, from, project, ...rest } = request
  const times = kind === 'merge' ? {} : { start: toInstant(start), end: toInstant(end) }
  const { id } = await dataOf(user.post('/corrections', { ...request, ...times }))
  if (kind === 'merge') return model.corrections.push({ id, ...request })
  const source = kind === 'remove' ? project : from
  const only = source && model.family(model.finalName(source))
  model.corrections.push({ id, kind, start, end, only, ...rest, ...(kind !== 'remove' && { project }) })
}

export async function projectIds(user) {
  return new Map((await dataOf(user.get('/projects'))).map(({ name, id }) => [name, id]))
}

/** An export holds no team, so an imported account needs this too. */
export async function formTeam(account) {
  const { user, model } = account
  const ids = await projectIds(user)
  account.team = `/teams/${(await dataOf(user.post('/teams', { name: 'Crew' }))).id}`
  model.links.clear()
  model.teamClaims.clear()
  const answers = []
  for (const [own, name] of Object.entries(TEAM_PROJECTS)) {
    const { id } = await dataOf(user.post(`${account.team}/projects`, { name }))
    const linked = model.finalName(own)
    if (!ids.has(linked) || model.links.has(linked)) continue
    answers.push({ id, projects: [ids.get(linked)] })
    model.links.set(linked, name)
  }
  await dataOf(user.put(`${account.team}/sharing`, { agents: true, answers }))
}

/** Every seventh of the user's heartbeats is followed by a commit, and the first of those is amended. */
async function commit({ user, model }) {
  const commits = model.heartbeats
    .filter(({ session }) => !session)
    .filter((_, index) => index % 7 === 3)
    .map(({ minute, project, branch }) => ({ hash: String(minute), minute: minute + 1, project, branch }))
  commits.push({ ...commits[0], hash: 'abcdef0', minute: BURSTS[2] + BURST_MINUTES + 1 })
  commits[0].heir = 'abcdef0'
  const { body } = await user.plugin.post(
    '/users/current/commits.bulk',
    commits.map(({ hash, minute, project, branch }) => ({
      hash,
      project,
      branch,
      time: minute * 60,
      subject: `Work on ${project} at ${minute}`,
      replaces: commits.filter(({ heir }) => heir === hash).map(each => each.hash),
    })),
  )
  expect(body.responses.filter(([, status]) => status !== 201)).toEqual([])
  model.commits = commits
}

async function setUpCustomersAndGoals({ stint, user, model }) {
  for (const [name, project, budget] of [
    ['Acme', 'quince', { period: 'month', hours: 1 }],
    ['Globex', 'walnut', { period: 'total', hours: 2, start: '2026-03-02' }],
  ]) {
    await dataOf(
      user.post('/customers', { name, hourlyRate: 60_00, currency: 'USD', projects: [project], budget }),
    )
    model.customers.set(project, name)
  }
  await dataOf(user.put(`/projects/${(await projectIds(user)).get('juniper')}`, { labels: ['side'] }))
  model.labels.set('juniper', 'side')

  // A goal judges no day before it was set.
  stint.clock.set(`${FIRST_DAY}T00:00:00Z`)
  for (const scope of [
    {},
    { customer: 'Acme' },
    { label: 'side' },
    { project: 'quince' },
    { project: 'walnut' },
  ]) {
    const terms = { kind: 'atLeast', period: 'day', target: GOAL_MINUTES * MINUTE, ...scope }
    const { id } = await dataOf(user.post('/goals', terms))
    model.goals.set(scope.project ?? id, { id, ...scope })
  }
  stint.clock.set(NOW)
}

export async function openAccount(stint, { bursts, move }) {
  const account = { stint, user: await stint.signUp(), model: new Model(), issued: [] }
  const { user, model } = account
  await dataOf(user.put('/user/settings', { ...model.rules, idleTimeoutMinutes: TIMEOUT_MINUTES }))
  // So that each project exists, whatever was drawn.
  const first = PROJECTS.map((project, index) => ({
    project,
    branch: 'new-login',
    minute: BURSTS[0] - 3 + index,
  }))
  await upload(account, [...first, ...bursts.flat()])
  await correct(account, { kind: 'move', start: MOVED_BURST, end: MOVED_BURST + 60, ...move })
  await commit(account)

  model.assignments.push({ project: 'quince', branch: 'new-login', ticket: 'ACME-2' })
  await dataOf(user.put('/ticket-settings/branches', model.assignments[0]))
  await dataOf(user.put('/ticket-settings', { plainNumbers: true }))
  // At this price, a token costs a millionth of a dollar.
  await dataOf(user.put('/agents/prices', { model: 'opus 4.6', input: 1, cachedInput: 1, output: 1 }))
  await setUpCustomersAndGoals(account)
  await formTeam(account)
  return account
}
