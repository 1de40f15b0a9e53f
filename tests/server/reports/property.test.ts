import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ALIAS_KINDS } from '../../../src/shared/aliases'
import { FILTERS, WEEKDAYS } from '../../../src/shared/choices'
import { NAME_GROUPS, nameOfNone, REPORT_GROUPS } from '../../../src/shared/report-groups'
import { CLAUDE, CODEX } from '../../support/agents'
import { at, MINUTE } from '../../support/heartbeats'
import { startStint } from '../../support/stint'
import { runsOf } from '../../support/storage'
import { addCustomer, read } from './support'

/** The hour around the midnight that ends a month, and a week if weeks begin on Sunday. */
const ORIGIN_MS = at('2026-02-28T23:30:00Z') * 1000
const FIGURES = ['duration', 'agentDuration', 'costMicros', 'subscriptionCostMicros', 'unpricedTokens']

const minute = fc.nat(60)
const name = fc.constantFrom('shop', 'Shop', 'blog', 'hobby', 'Unknown')
const ticket = fc.constantFrom('ACME-1', 'OPS-2')

const heartbeat = fc.record(
  {
    time: fc.nat(3_600_000).map(ms => (ORIGIN_MS + ms) / 1000),
    entity: fc.constantFrom('a.ts', 'b.ts'),
    project: name,
    branch: fc.constantFrom('main', 'ACME-1-a', 'fix/ACME-1', 'ACME-12', 'Unknown', '\u00e9', 'e\u0301'),
    language: fc.constantFrom('TypeScript', 'typescript', 'ts', 'CSS', 'MyLang'),
    category: fc.constantFrom('coding', 'debugging', 'ai coding'),
    user_agent: fc.constantFrom('vim-wakatime/1', CLAUDE, CODEX),
    ai_session: fc.constantFrom('', 'a', 'b'),
    ai_input_tokens: fc.nat(999),
  },
  { requiredKeys: ['time', 'entity', 'project'] },
)

const timed = (kind, required, optional) =>
  fc
    .tuple(minute, minute, fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) }))
    .map(([a, b, fields]) => {
      const [start, end] = [Math.min(a, b), Math.max(a, b) + 1].map(
        each => new Date(ORIGIN_MS + each * MINUTE),
      )
      return { kind, start, end, ...fields }
    })

/** Some make no sense, and are refused. */
const correction = fc.oneof(
  timed('move', { project: name }, { from: name, ticket }),
  timed('move', { project: name, agentSession: fc.constant('a') }),
  timed('remove', { project: name }),
  timed('add', { project: name }, { ticket }),
  fc.record({ kind: fc.constant('merge'), from: name, into: name }),
)

const aliasAmong = (kind, ...names) =>
  fc.record({ kind: fc.constant(kind), from: fc.constantFrom(...names), into: fc.constantFrom(...names) })

/** Some are refused too. */
const alias = fc.oneof(
  aliasAmong('language', 'TypeScript', 'ts', 'css', 'mylang', 'Web', 'Other'),
  aliasAmong('editor', 'Vim', 'WebStorm', 'Unknown', 'Mine'),
  aliasAmong('machine', 'laptop', 'Unknown', 'Work'),
)

const scenario = fc.record({
  rules: fc.record({
    agentTime: fc.constantFrom('separate', 'shared'),
    weekStartsOn: fc.constantFrom(...WEEKDAYS),
  }),
  heartbeats: fc.array(heartbeat, { minLength: 12, maxLength: 40, size: 'max' }),
  corrections: fc.array(fc.tuple(correction, fc.constantFrom(false, false, true)), { maxLength: 5 }),
  aliases: fc.array(fc.tuple(alias, fc.constantFrom(false, false, true)), { maxLength: 6 }),
  groupBy: fc.shuffledSubarray([...REPORT_GROUPS], { minLength: 1, maxLength: 3 }),
  filter: fc.constantFrom(...NAME_GROUPS),
  limit: fc.integer({ min: 3, max: 9 }),
})

const sumOf = (rows, figure = 'duration') => rows.reduce((sum, row) => sum + row[figure], 0)

/** The names that have time, as the stats call spells them. */
const timesOf = entries => Object.fromEntries(entries.filter(([, ms]) => ms > 0))
const inReport = ({ rows }, group, figure) =>
  timesOf(rows.map(row => [row[group] ?? nameOfNone(group), row[figure]]))
const inStats = breakdown => timesOf(Object.entries(breakdown).map(([key, { duration }]) => [key, duration]))

const plainly = name => (name === 'ts' ? 'typescript' : name.toLowerCase())
const inLowerCase = times => Object.fromEntries(Object.entries(times).map(([key, ms]) => [plainly(key), ms]))

function followNaively(times, aliases, kind) {
  const follow = key => {
    const next = aliases.find(each => each.kind === kind && plainly(each.from) === key)
    return next ? follow(plainly(next.into)) : key
  }
  const followed = {}
  for (const [key, ms] of Object.entries(inLowerCase(times)))
    followed[follow(key)] = (followed[follow(key)] ?? 0) + ms
  return followed
}

test(
  'rows sum to the total and agree with the stats, under corrections, merges and aliases',
  { timeout: 120_000 },
  async () => {
    const stint = await startStint()
    const property = fc.asyncProperty(
      scenario,
      async ({ rules, heartbeats, corrections, aliases, groupBy, filter, limit }) => {
        const user = await stint.signUp()
        await user.put('/user/settings', rules)
        await addCustomer(user, 'Acme', ['shop', 'blog'])
        await user.send(heartbeats.slice(0, 6), { 'x-machine-name': 'laptop' })
        await user.send(heartbeats.slice(6))
        const report = query => read(user, '/reports', query)
        for (const [each, isUndone] of corrections) {
          // Fills the cache of contexts, which the correction must not outdate.
          await report({ groupBy: 'ticket' })
          const { status, body } = await user.post('/corrections', each)
          expect([201, 400]).toContain(status)
          if (status === 201 && isUndone) await user.delete(`/corrections/${body.data.id}`)
        }
        const unaliased = await user.stats({})
        for (const [each, isUndone] of aliases) {
          const { status, body } = await user.post('/aliases', each)
          expect([201, 400]).toContain(status)
          if (status === 201 && isUndone) await user.delete(`/aliases/${body.data.id}`)
        }
        const [stats, agents] = [await user.stats({}), await read(user, '/agents/stats', {})]

        const standing = await read(user, '/aliases', {})
        for (const kind of ALIAS_KINDS) {
          const expected = followNaively(inStats(unaliased[`${kind}Stats`]), standing, kind)
          expect(inLowerCase(inStats(stats[`${kind}Stats`])), kind).toEqual(expected)
          for (const [name, duration] of Object.entries(inStats(stats[`${kind}Stats`])))
            expect((await user.stats({ [kind]: name })).summary.totalDuration, name).toBe(duration)
        }

        const whole = await report({ groupBy })
        const { duration: agentDuration, ...cost } = agents.summary
        expect(whole.total).toBe(stats.summary.totalDuration)
        expect({ agentDuration, ...cost }).toMatchObject(whole.agentTotals)
        for (const figure of FIGURES)
          expect(sumOf(whole.rows, figure)).toBe({ duration: whole.total, ...whole.agentTotals }[figure] ?? 0)
        for (const subtotal of whole.subtotals) {
          const parts = whole.rows.filter(row =>
            groupBy.every(group => !(group in subtotal) || row[group] === subtotal[group]),
          )
          expect(sumOf(parts)).toBe(subtotal.duration)
        }
        const paged = []
        for (let page = 1; paged.length < whole.rowCount; page++)
          paged.push(...(await report({ groupBy, limit, page })).rows)
        expect(paged).toEqual(whole.rows)

        for (const group of FILTERS) {
          const byGroup = await report({ groupBy: group })
          expect(inReport(byGroup, group, 'duration'), group).toEqual(inStats(stats[`${group}Stats`]))
          if (`${group}Stats` in agents)
            expect(inReport(byGroup, group, 'agentDuration'), group).toEqual(inStats(agents[`${group}Stats`]))
        }
        expect(inReport(await report({ groupBy: 'day' }), 'day', 'duration')).toEqual(
          timesOf(stats.daily.map(day => [day.date, day.duration])),
        )

        const chosen = (await report({ groupBy: filter })).rows.filter((_, index) => index % 2 === 0)
        if (chosen.length === 0) return
        const filters = { [filter]: chosen.map(row => row[filter] ?? '') }
        const filtered = await report({ groupBy, ...filters })
        expect([filtered.total, filtered.agentTotals.agentDuration]).toEqual([
          sumOf(chosen),
          sumOf(chosen, 'agentDuration'),
        ])
        expect((await read(user, '/reports/stats', filters)).summary.totalDuration).toBe(sumOf(chosen))
      },
    )
    await fc.assert(property, { seed: 19, numRuns: runsOf(25) })
  },
)
