import fc from 'fast-check'
import { expect } from 'vitest'
import { exportedText, importFile } from '../../support/import-runs'
import { dataOf } from '../../support/invoices'
import {
  BURST_MINUTES,
  BURSTS,
  burstAt,
  correct,
  FIRST_DAY,
  formTeam,
  LATE_BURST,
  MARCH,
  projectIds,
  PROJECTS,
  TEAM_PROJECTS,
  toInstant,
  upload,
} from './account'
import { AGENT_TERMS, naiveInvoice, projectsOf, realInvoice, TERMS } from './readers'

// An operation changes the real account and its model alike. It resolves with false if it found nothing to do.

/** A merge into this name, or into an erased one, is a rename. */
const NEW_NAME = 'sorrel'

/** Draws a function that picks from a list, since the choices depend on what happened before. */
const picker = fc.nat(1000).map(number => list => list[number % list.length])
const interval = fc
  .tuple(fc.constantFrom(...BURSTS), fc.nat(BURST_MINUTES - 5), fc.integer({ min: 3, max: 15 }))
  .map(([burst, offset, length]) => ({ start: burst + offset, end: burst + offset + length }))
const period = fc.constantFrom(
  { start: FIRST_DAY, end: '2026-02-28' },
  { start: MARCH.start, end: MARCH.start },
)
const isIn = ({ start, end }, { date }) => start <= date && date <= end

function operation(name, inputs, run) {
  return fc.record(inputs).map(drawn => ({ name, run: account => run(account, drawn), toString: () => name }))
}

function setting(name, field, values) {
  return operation(name, { pick: picker }, async ({ user, model }, { pick }) => {
    model.rules[field] = pick(values.filter(value => value !== model.rules[field]))
    await dataOf(user.put('/user/settings', { [field]: model.rules[field] }))
  })
}

export const newZone = setting('zone', 'timezone', ['UTC', 'Asia/Kathmandu', 'America/New_York'])
export const newDayStart = setting('dayStart', 'dayStartsAtHour', [0, 3, 5])
export const agentSetting = setting('agentSetting', 'agentTime', ['separate', 'shared'])

export const merge = operation('merge', { source: picker, target: picker }, async (account, pick) => {
  const { model } = account
  const from = pick.source(projectsOf(model))
  const into = pick.target([...PROJECTS, NEW_NAME].filter(name => model.finalName(name) !== from))
  if (!from || !into) return false
  if (!model.exists(into) && model.links.has(from)) model.links.set(into, model.links.get(from))
  model.erasedNames.delete(into)
  await correct(account, { kind: 'merge', from, into })
})

export const undo = operation(
  'undo',
  { pick: picker, prefersMerge: fc.boolean() },
  async (account, drawn) => {
    const { user, model } = account
    // Erasing a stretch takes the corrections that nothing needs. The model keeps them, and must still agree.
    const listed = (await dataOf(user.get('/corrections'))).map(({ id }) => id)
    const standing = model.corrections.filter(({ id }) => listed.includes(id))
    const merges = standing.filter(({ kind }) => kind === 'merge')
    const undone = drawn.pick(drawn.prefersMerge && merges.length > 0 ? merges : standing)
    if (!undone) return false
    await dataOf(user.delete(`/corrections/${undone.id}`))
    model.corrections = model.corrections.filter(each => each !== undone)
  },
)

export const eraseProject = operation('erase', { pick: picker }, async ({ user, model }, { pick }) => {
  const names = projectsOf(model)
  if (names.length < 2) return false
  const name = pick(names)
  await dataOf(user.delete(`/projects/${(await projectIds(user)).get(name)}`))
  model.eraseProject(name)
})

export const eraseStretch = operation(
  'erase',
  { interval, pick: picker },
  async ({ user, model }, { interval, pick }) => {
    const project = pick([undefined, ...projectsOf(model)])
    // Half a minute early, so that no heartbeat or commit lies on an edge.
    const [start, end] = [interval.start, interval.end].map(minute => toInstant(minute - 0.5))
    await dataOf(user.post('/timeline/erase', { start, end, project }))
    model.eraseWork(interval, project && model.family(project))
  },
)

/** The rest of the sequence goes on in the new account. */
export const moveOut = operation('import', { pick: picker }, async (account, { pick }) => {
  const file = await exportedText(account.stint, account.user)
  account.stint = pick(account.servers)
  account.user = await account.stint.signUp()
  expect(await importFile(account.stint, account.user, file)).toMatchObject({ status: 'done', rejected: 0 })
  for (const invoice of account.issued) invoice.path = '/invoices'
  await formTeam(account)
})

export const fixTime = operation('correction', { interval, kind: picker, pick: picker }, (account, drawn) => {
  const project = drawn.pick(projectsOf(account.model))
  const hasAgent = account.model.agents().some(({ session }) => session === 'a')
  const request = drawn.kind([
    { kind: 'remove', project },
    { kind: 'remove', agentSession: hasAgent ? 'a' : undefined },
    { kind: 'add', project, ticket: 'OPS-8' },
  ])
  return project !== undefined && correct(account, { ...request, ...drawn.interval })
})

export const lateUpload = operation('upload', { burst: burstAt(LATE_BURST) }, (account, { burst }) =>
  upload(account, burst),
)

async function issue({ user, issued }, path, form, expected) {
  const draft = await dataOf(user.post(path, form))
  const invoice = await dataOf(user.post(`${path}/${draft.id}/issue`))
  expect(realInvoice(invoice)).toEqual(expected)
  const { number, items, timesheets, total } = invoice
  issued.push({ path, id: invoice.id, frozen: { number, items, timesheets, total } })
  return invoice.id
}

export const bill = operation('bill', { period, pick: picker }, async (account, { period, pick }) => {
  const { model } = account
  const project = pick(projectsOf(model))
  const work = model.unbilled(each => each.project === project && isIn(period, each))
  if (work.own.length + work.agents.length === 0) return false
  const form = { ...AGENT_TERMS, ...period, projects: [project] }
  model.bills.push({ ...work, id: await issue(account, '/invoices', form, naiveInvoice(work)) })
})

export const voidBill = operation('void', {}, async ({ user, model }) => {
  if (model.bills.length < 2) return false
  await dataOf(user.post(`/invoices/${model.bills.shift().id}/void`))
})

export const billForTeam = operation('teamBill', { period }, async (account, { period }) => {
  const { model, team } = account
  const own = model.unbilledByTeam(each => isIn(period, each))
  if (own.length === 0) return false
  const expected = naiveInvoice({ own }, project => model.links.get(project))
  await issue(
    account,
    `${team}/invoices`,
    { ...TERMS, ...period, projects: Object.values(TEAM_PROJECTS) },
    expected,
  )
  for (const { minute } of own) model.teamClaims.add(minute)
})
