import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { convertCents } from '../../../src/shared/money'
import { agentTotal } from '../../../src/shared/timesheets'
import {
  agentBeat,
  agentBeats,
  agentStats,
  CODEX,
  FREELANCERS_MORNING,
  prompt,
  sendAll,
} from '../../support/agents'
import { beats, MINUTE } from '../../support/heartbeats'
import { asRecords, importRecords } from '../../support/import-runs'
import { billingWith, dataOf, issue, linesOf, read, refusal, restore } from '../../support/invoices'
import { startStint, startWithUser } from '../../support/stint'
import { runsOf } from '../../support/storage'

const FORM = {
  customer: { name: 'Acme GmbH' },
  projects: ['acme'],
  start: '2026-03-01',
  end: '2026-03-12',
  hourlyRate: 10_000,
  currency: 'EUR',
}
const HOURS = { agentHourlyRate: 2000 }
const COST = { includeAgentCost: true, exchangeRate: 0.92 }
const BOTH = { ...HOURS, ...COST }
const NEXT = { ...BOTH, start: '2026-03-13', end: '2026-03-31' }
const GLOBEX = { projects: ['globex'] }
const OPUS = { model: 'Opus 4.6', input: 5, cachedInput: 0.5, output: 25 }
const TOKENS = { ai_input_tokens: 1000 }
const { draft, bill } = billingWith(FORM)

const totalOf = ({ agentSheets }, figure) =>
  agentTotal({ days: agentSheets.flatMap(sheet => sheet.days) }, figure)
/** The agent minutes and tokens that an invoice bills. */
const workOf = invoice => [totalOf(invoice, 'duration') / MINUTE, totalOf(invoice, 'tokens')]
const quantities = ({ items }) => items.map(item => item.quantity)
const set = (user, settings) => dataOf(user.put('/user/settings', settings))
const voidInvoice = (user, { id }) => dataOf(user.post(`/invoices/${id}/void`))

/** By default, one agent works for an hour and uses 61,000 tokens. */
async function start(heartbeats = agentBeats('10:00', 61, 60, 'a', TOKENS)) {
  const { stint, user } = await startWithUser()
  await dataOf(user.put('/agents/prices', OPUS))
  await sendAll(user, heartbeats)
  return { stint, user }
}

describe('on a shared timeline with AI activity off', () => {
  const SHARED = { agentTime: 'shared', countAiActivity: false }

  test.each([
    ['another category', { category: 'coding' }],
    ['lines of a person', { human_line_changes: 1 }],
  ])('an agent heartbeat with %s earns your time, and is billed once', async (_name, fields) => {
    // The second agent's heartbeats are not on the timeline, so they end no turn of the first.
    const { user } = await start([
      ...agentBeats('10:00', 61, 60, 'a', fields),
      ...agentBeats('10:00:30', 31, 60, 'b'),
    ])
    await set(user, SHARED)
    const both = await draft(user, HOURS)
    expect([quantities(both), both.leftOut.billedAsOwn]).toEqual([[1, 0.5], 60 * MINUTE])

    const own = await bill(user)
    expect(quantities(await draft(user, HOURS))).toEqual([0, 0.5])
    await voidInvoice(user, own)
    await set(user, { agentTime: 'separate' })
    expect(quantities(await bill(user, HOURS))).toEqual([0, 1.5])
    await set(user, SHARED)
    expect(quantities(await draft(user))).toEqual([0])
  })

  test('what was billed as your time while it was on stays billed', async () => {
    const { user } = await start()
    await set(user, { agentTime: 'shared' })
    expect(quantities(await bill(user))).toEqual([1])
    await set(user, SHARED)
    expect(quantities(await draft(user, HOURS))).toEqual([0])
  })
})

describe('figures', () => {
  test('the morning is 400.00 for globex, and its agents are billed to acme only when asked', async () => {
    const { user } = await start(FREELANCERS_MORNING)
    expect((await bill(user, GLOBEX)).total).toBe(40_000)
    expect(await dataOf(user.get('/projects'))).toContainEqual(expect.objectContaining({ name: 'acme' }))
    const plain = await draft(user)
    expect([plain.total, plain.agentSheets]).toEqual([0, undefined])

    const extraItems = [{ description: 'Fee', quantity: 1, unitPrice: 100 }]
    const invoice = await bill(user, { ...BOTH, extraItems })
    expect(invoice).toMatchObject({
      exchangeRate: 0.92,
      items: [
        { description: 'acme', amount: 0 },
        { description: 'Fee' },
        { description: 'acme: agent hours', quantity: 8, amount: 16_000, agents: { kind: 'hours' } },
        { description: 'acme: estimated agent cost', quantity: 1, amount: 498, agents: { kind: 'cost' } },
      ],
      total: 16_598,
    })
    expect([totalOf(invoice, 'costMicros'), totalOf(invoice, 'unpricedTokens')]).toEqual([5_407_500, 180_500])
  })

  test('one prompt and hours of unattended work bill nothing', async () => {
    const { user } = await start([prompt('00:00', 's'), ...agentBeats('00:01', 282, 60, 's', TOKENS)])
    const empty = await draft(user)
    expect(empty.total).toBe(0)
    expect(await refusal(issue(user, empty))).toEqual([409, 'conflict'])
  })

  test('they agree with the agent stats of the same project and days', async () => {
    const odd = { ai_input_tokens: 333, ai_cached_input_tokens: 777, ai_output_tokens: 11 }
    const { user } = await start([
      ...agentBeats('2026-03-09T18:01:00Z', 50, 61, 'a', {
        ...odd,
        branch: 'x',
        ai_subscription_plan: 'max',
      }),
      prompt('2026-03-10T09:00:00Z', 'b', { ai_input_tokens: 5_000_000_001 }),
      ...agentBeats('2026-03-10T09:01:00Z', 7, 30, 'b', odd),
      ...agentBeats('2026-03-10T09:06:00Z', 7, 30, 'b', odd, 'other'),
      ...agentBeats('2026-03-10T18:20:00Z', 21, 60, 'c', { ...odd, user_agent: CODEX }),
      // Each of these costs 0.37 millionths of a dollar, so joining two before rounding would bill one more.
      agentBeat('2026-03-10T12:00:00Z', 'd', { ai_input_tokens: 1, machine: 'old', language: 'C#' }),
      agentBeat('2026-03-10T12:01:00Z', 'd', { ai_input_tokens: 1, machine: 'new', language: 'C#' }),
      agentBeat('2026-03-10T12:02:00Z', 'd', { ai_input_tokens: 1, machine: 'new', language: 'csharp' }),
    ])
    await dataOf(user.post('/aliases', { kind: 'machine', from: 'old', into: 'new' }))
    await dataOf(user.put('/agents/prices', { ...OPUS, input: 0.37, cachedInput: 0.031 }))
    await set(user, { timezone: 'Asia/Kolkata' })
    const days = { start: '2026-03-10', end: '2026-03-10' }
    const { summary } = await agentStats(user, { ...days, project: 'acme' })
    const invoice = await draft(user, { ...BOTH, ...days })
    for (const figure of ['duration', 'costMicros', 'subscriptionCostMicros', 'unpricedTokens']) {
      expect(summary[figure], figure).toBeGreaterThan(0)
      expect(totalOf(invoice, figure), figure).toBe(summary[figure])
    }
  })

  test('dollars are converted exactly, and only at a rate that the user gave', async () => {
    expect([
      convertCents(541, 151.37, 'JPY'),
      convertCents(541, 0.3075, 'KWD'),
      convertCents(10, 1.15, 'EUR'),
    ]).toEqual([819, 1664, 12])
    const { user } = await start()
    expect((await draft(user, { includeAgentCost: true, currency: 'USD' })).total).toBe(31)
    for (const [change, field] of [
      [{ includeAgentCost: true }, 'exchangeRate'],
      [{ ...COST, currency: 'USD' }, 'exchangeRate'],
      [{ ...COST, exchangeRate: 0 }, 'exchangeRate'],
      [{ ...COST, exchangeRate: 0.1234567 }, 'exchangeRate'],
      [{ agentHourlyRate: 1.5 }, 'agentHourlyRate'],
      [{ ...COST, agentHourlyRate: 10 ** 14 }, 'agentHourlyRate'],
    ])
      expect(await user.post('/invoices', { ...FORM, ...change })).toMatchObject({
        status: 400,
        body: { field },
      })
  })

  test('a saved customer keeps its agent terms', async () => {
    const { user } = await start([])
    await dataOf(user.post('/customers', { ...FORM, ...BOTH, name: 'Acme GmbH' }))
    expect(await dataOf(user.get('/customers'))).toMatchObject([BOTH])
  })
})

describe('nothing is billed twice', () => {
  test('hours and cost are claimed apart, by session, and freed by voiding', async () => {
    const { user } = await start()
    const hours = await bill(user, HOURS)
    expect(workOf(await draft(user, BOTH))).toEqual([0, 61_000])
    await bill(user, COST)
    await user.send(agentBeats('10:00', 31, 60, 'b', TOKENS))
    const next = await bill(user, BOTH)
    expect(workOf(next)).toEqual([30, 31_000])
    const empty = await draft(user, BOTH)
    expect([empty.total, empty.leftOut.agents]).toEqual([0, { duration: 90 * MINUTE, tokens: 92_000 }])
    await voidInvoice(user, hours)
    expect(workOf(await bill(user, BOTH))).toEqual([60, 0])
  })

  test.each([
    ['hours', HOURS],
    ['cost', COST],
  ])('of two drafts issued at once, one gets the %s', async (_kind, terms) => {
    const { stint, user } = await start()
    const other = stint.storage.DATABASE_URL
      ? await (await startStint({ storage: stint.storage })).asUser(user.token)
      : user
    const [a, b] = [await draft(user, terms), await draft(user, terms)]
    const rivals = await Promise.all([issue(user, a), issue(other, b)])
    expect(rivals.map(({ body }) => body.code ?? body.data.number).sort()).toEqual([
      'INV-0001',
      'already_billed',
    ])
  })

  test('after a move, a rename, a merge, a new zone, a new timeout or an erasure', async () => {
    const { user } = await start([...agentBeats('10:00', 61, 60, 'a', TOKENS), agentBeat('11:20', 'a')])
    const invoice = await bill(user, BOTH)
    const offered = async (...projects) => workOf(await draft(user, { ...BOTH, projects, end: '2026-03-14' }))
    const correct = body => dataOf(user.post('/corrections', body))
    const half = { start: '2026-03-12T10:00:00Z', end: '2026-03-12T10:30:00Z' }
    await correct({ kind: 'move', ...half, project: 'lab', agentSession: 'a' })
    expect(await offered('acme', 'lab')).toEqual([0, 0])
    await correct({ kind: 'merge', from: 'acme', into: 'apex' })
    await correct({ kind: 'merge', from: 'lab', into: 'apex' })
    await set(user, { timezone: 'Pacific/Kiritimati' })
    expect(await offered('apex')).toEqual([0, 0])
    await set(user, { idleTimeoutMinutes: 30 })
    expect(await offered('apex')).toEqual([20, 0])

    const [project] = await dataOf(user.get('/projects'))
    await dataOf(user.delete(`/projects/${project.id}`))
    expect(await read(user, invoice)).toEqual(invoice)
  })

  test('late heartbeats are offered next, even between billed ones or in the same millisecond', async () => {
    const { user } = await start()
    await bill(user, BOTH)
    await user.send([
      agentBeat('10:30:30', 'a', { ai_input_tokens: 1 }),
      agentBeat('10:30', 'a', { ai_input_tokens: 20, entity: 'other.ts' }),
      agentBeat('10:31', 'a', TOKENS),
      agentBeat('11:05', 'a', { ai_input_tokens: 300 }),
    ])
    const without = await draft(user, { ...NEXT, includeLate: false })
    expect([without.total, without.agentLate]).toEqual([0, { duration: 5 * MINUTE, tokens: 321 }])
    const next = await bill(user, NEXT)
    expect([workOf(next), next.agentSheets[0].days[0].isLate]).toEqual([[5, 321], true])
    expect(workOf(await draft(user, BOTH))).toEqual([0, 0])
  })

  test('a precise copy of a billed whole-second heartbeat is not billed again', async () => {
    const { stint, user } = await start([])
    await importRecords(stint, user, asRecords([agentBeat('10:00', 'a', TOKENS)], true))
    expect(workOf(await bill(user, COST))).toEqual([0, 1000])
    await user.send([agentBeat('10:00:00.400', 'a', TOKENS)])
    expect(workOf(await draft(user, COST))).toEqual([0, 0])
  })

  test('a running agent does not hold up a draft, a new price does, and no price changes an invoice', async () => {
    const { user } = await start(FREELANCERS_MORNING)
    const seen = await draft(user, BOTH)
    await user.send([
      agentBeat('13:01', 'claude-1', TOKENS),
      agentBeat('13:01', 'codex-1', { ...TOKENS, user_agent: CODEX }),
    ])
    await dataOf(user.put('/agents/prices', { ...OPUS, input: 6 }))
    expect(await refusal(issue(user, seen))).toEqual([409, 'conflict'])
    await dataOf(user.put('/agents/prices', OPUS))
    const invoice = await dataOf(issue(user, seen))
    expect([invoice.items, invoice.agentSheets]).toEqual([seen.items, seen.agentSheets])

    const { modelStats } = await agentStats(user)
    for (const model of Object.keys(modelStats))
      await dataOf(user.put('/agents/prices', { ...OPUS, model, input: 9 }))
    expect(await read(user, invoice)).toEqual(invoice)
    // The tokens that had no price were not billed, so they are offered now.
    expect(totalOf(await draft(user, NEXT), 'tokens')).toBe(182_500)
  })

  test('an import brings the claims back, and refuses damaged ones and work that is billed', async () => {
    const { stint, user } = await start()
    await dataOf(user.put('/invoice-details', { name: 'Studio', numberPrefix: 'A-' }))
    const invoice = await bill(user, BOTH)
    const lines = await linesOf(stint, user)
    const copy = await stint.signUp()
    expect(await restore(stint, copy, lines)).toMatchObject({ status: 'done', rejected: 0 })
    expect([await read(copy, invoice), workOf(await draft(copy, BOTH))]).toEqual([invoice, [0, 0]])

    const line = lines.find(({ kind }) => kind === 'invoice')
    const busy = await stint.signUp()
    const rejected = async (...invoices) =>
      (await restore(stint, busy, [lines[0], ...invoices, lines.at(-1)])).rejected
    const damaged = [
      { agentClaims: undefined },
      { agentClaims: { ...line.agentClaims, cost: {} } },
      { agentClaims: { ...line.agentClaims, hours: { 1: 'x' } } },
      { agentSheets: undefined },
      { exchangeRate: 2 },
      { exchangeRate: undefined },
    ]
    expect(await rejected(...damaged.map(change => ({ ...line, ...change })))).toBe(6)
    await busy.send([agentBeat('10:30', 'a', TOKENS)])
    await bill(busy, COST)
    expect(await rejected(line)).toBe(1)
  })

  test('whatever the order of uploads, zones and voiding, all agent work is billed exactly once', async () => {
    const stint = await startStint()
    const project = fc.constantFrom('acme', 'lab')
    const burst = fc.tuple(
      fc.integer({ min: 0, max: 90 }),
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: 1, max: 400 }),
      fc.constantFrom('a', 'b'),
      project,
    )
    const step = fc.record({
      bursts: fc.array(burst, { maxLength: 3 }),
      timezone: fc.constantFrom('UTC', 'Asia/Tokyo'),
      voids: fc.option(fc.integer({ min: 0, max: 2 }), { freq: 2 }),
      terms: fc.constantFrom(HOURS, COST, BOTH),
      projects: fc.uniqueArray(project, { minLength: 1 }),
      end: fc.constantFrom('2026-03-04', '2026-03-05'),
    })
    const extraItems = [{ description: 'Fee', quantity: 1, unitPrice: 100 }]
    const property = fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 4 }), async steps => {
      const user = await stint.signUp()
      await user.send([...beats('09:00', 1, 0, 'acme'), ...beats('10:00', 1, 0, 'lab')])
      const invoices = []
      for (const { bursts, timezone, voids, terms, ...form } of steps) {
        for (const [minute, count, seconds, session, name] of bursts) {
          const from = new Date(Date.UTC(2026, 2, 4, 23, minute)).toISOString()
          await user.send(agentBeats(from, count, seconds, session, TOKENS, name))
        }
        await set(user, { timezone })
        if (invoices[voids]) invoices[voids] = await voidInvoice(user, invoices[voids])
        invoices.push(await bill(user, { ...form, ...terms, extraItems }))
      }
      invoices.push(await bill(user, { ...BOTH, projects: ['acme', 'lab'], extraItems }))
      const standing = {
        agentSheets: invoices.filter(each => each.status === 'issued').flatMap(each => each.agentSheets),
      }
      const { summary } = await agentStats(user)
      expect([totalOf(standing, 'duration'), totalOf(standing, 'tokens')]).toEqual([
        summary.duration,
        summary.inputTokens,
      ])
    })
    await fc.assert(property, { seed: 16, numRuns: runsOf(12) })
  })
})

describe('on a shared timeline', () => {
  async function sharedMorning() {
    const started = await start(FREELANCERS_MORNING)
    await set(started.user, { agentTime: 'shared' })
    return started
  }

  test('an agent’s minute is billed as your time or as its own, and the draft says so', async () => {
    const { user } = await sharedMorning()
    const both = await draft(user, HOURS)
    expect([quantities(both), both.leftOut.billedAsOwn]).toEqual([[3.83, 4.17], 230 * MINUTE])
    await bill(user, GLOBEX)
    await dataOf(issue(user, both))
    await set(user, { agentTime: 'separate' })
    expect((await draft(user, { ...HOURS, projects: ['acme', 'globex'] })).total).toBe(0)
  })

  test('agent hours billed under separate are left out of your time under shared', async () => {
    const { user } = await sharedMorning()
    const stale = await draft(user)
    await set(user, { agentTime: 'separate' })
    await bill(user, HOURS)
    await set(user, { agentTime: 'shared' })
    expect(await refusal(issue(user, stale))).toEqual([409, 'conflict'])
    const next = await draft(user, HOURS)
    expect([next.total, next.leftOut.billedAsAgents]).toEqual([0, 230 * MINUTE])
  })

  test('a draft of agent hours is refused once they were billed as your time', async () => {
    const { user } = await start(FREELANCERS_MORNING)
    const stale = await draft(user, HOURS)
    await set(user, { agentTime: 'shared' })
    await bill(user)
    await set(user, { agentTime: 'separate' })
    expect(await refusal(issue(user, stale))).toEqual([409, 'conflict'])
  })

  test.each(['today', 'by version 0.1.0'])(
    'hours billed %s stay billed after a switch, until that invoice is voided',
    async when => {
      const started = await sharedMorning()
      let { user } = started
      const first = await bill(user)
      if (when !== 'today') {
        const lines = (await linesOf(started.stint, user)).map(({ countsAgents, ...line }) => line)
        user = await started.stint.signUp()
        await restore(started.stint, user, lines)
      }
      await set(user, { agentTime: 'separate' })
      expect((await read(user, first)).items).toEqual(first.items)

      const globex = await draft(user, GLOBEX)
      expect([quantities(globex), globex.leftOut.invoices]).toEqual([
        [0.17],
        [{ id: first.id, number: 'INV-0001', duration: 230 * MINUTE, isRecounted: true }],
      ])
      const agents = await draft(user, HOURS)
      expect([quantities(agents), agents.leftOut.billedAsOwn]).toEqual([[0, 4.17], 230 * MINUTE])

      await voidInvoice(user, first)
      const full = await bill(user, GLOBEX)
      expect([full.total, full.leftOut, quantities(await bill(user, HOURS))]).toEqual([
        40_000,
        undefined,
        [0, 8],
      ])
    },
  )

  test('under separate, your time and your agent’s in one project are both billed', async () => {
    const { user } = await start([...beats('10:00', 31, 120, 'acme'), ...agentBeats('10:00:05', 61, 60, 'a')])
    await bill(user)
    const next = await draft(user, HOURS)
    expect([quantities(next), next.leftOut.invoices]).toMatchObject([[0, 1], [{ isRecounted: false }]])
  })
})
