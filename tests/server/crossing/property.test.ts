import fc from 'fast-check'
import { expect, test } from 'vitest'
import { verifyTimeline } from '../../../server/time/timeline/verify'
import { dataOf, linesOf } from '../../support/invoices'
import { startStint } from '../../support/stint'
import { runsOf } from '../../support/storage'
import { history, openAccount } from './account'
import * as operations from './operations'
import { READERS } from './readers'

const CROSSED = ['merge', 'undo', 'erase', 'zone', 'dayStart', 'agentSetting', 'import']

/** Invoices and a correction come first, so that the rest has something to disturb. That comes in any order. */
const { agentSetting, bill, billForTeam, fixTime, merge, undo } = operations
const sequence = fc
  .tuple(
    fc.tuple(bill, billForTeam, fixTime),
    fc
      .tuple(...Object.values(operations), merge, undo, agentSetting)
      .chain(steps => fc.shuffledSubarray(steps, { minLength: steps.length })),
  )
  .map(parts => parts.flat())

async function expectIssuedUnchanged({ user, issued }) {
  for (const { path, id, frozen } of issued) {
    const { number, items, timesheets, total } = await dataOf(user.get(`${path}/${id}`))
    expect({ number, items, timesheets, total }).toEqual(frozen)
  }
}

/** Only invoices keep the name of an erased project. */
async function expectErasedNamesGone({ stint, user, model, team }) {
  if (model.erasedNames.size === 0) return
  const kept = (await linesOf(stint, user)).filter(({ kind }) => !['invoice', 'teamInvoice'].includes(kind))
  for (const path of [
    '/projects',
    '/commits',
    '/ticket-settings',
    '/customers',
    '/goals',
    `${team}/projects`,
  ])
    kept.push(await dataOf(user.get(path)))
  for (const name of model.erasedNames)
    expect(kept.filter(each => JSON.stringify(each).includes(name))).toEqual([])
}

test(
  'tickets, commits, budgets, goals, agents, teams and invoices agree with a naive model after each operation',
  { timeout: 180_000 },
  async () => {
    const servers = [await startStint(), await startStint()]
    const exercised = new Set()
    const property = fc.asyncProperty(history, sequence, async (drawn, steps) => {
      const account = { ...(await openAccount(servers[0], drawn)), servers }
      const done = []
      for (const { name, run } of steps) {
        if ((await run(account)) === false) continue
        done.push(name)
        account.model.forgetUnusedNames()
        for (const [reader, { naive, real }] of Object.entries(READERS)) {
          const expected = naive(account.model)
          expect(await real(account), `${reader} after ${done.join(', ')}`).toEqual(expected)
          if (Object.keys(expected).length > 0) exercised.add(`${name} and ${reader}`)
        }
        await expectIssuedUnchanged(account)
        if (name === 'erase' || name === 'import') await expectErasedNamesGone(account)
      }
      expect(await verifyTimeline(account.stint.services, account.user.id)).toEqual([])
    })
    // Shrinking would replay hundreds of accounts.
    await fc.assert(property, { seed: 20_260_312, numRuns: runsOf(2), unbiased: true, endOnFailure: true })

    const pairs = CROSSED.flatMap(name => Object.keys(READERS).map(reader => `${name} and ${reader}`))
    expect(pairs.filter(pair => !exercised.has(pair))).toEqual([])
  },
)
