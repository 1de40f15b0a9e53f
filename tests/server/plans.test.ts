import { load } from 'cheerio'
import { expect, test } from 'vitest'
import { startStint } from '../support/stint'

test('lists the plans to anyone, as the landing page shows them', async () => {
  const stint = await startStint()
  const plans = (await stint.get('/subscription/plans')).body.data
  expect(plans.map(({ id, price, historyDays }) => [id, price, historyDays])).toEqual([
    ['free', 0, 30],
    ['basic', 500, 365],
    ['pro', 1000, null],
    ['enterprise', 2500, null],
  ])

  const $ = load((await stint.app.inject('/')).body)
  const texts = elements => elements.toArray().map(element => $(element).text().trim())
  const cards = $('[aria-label=Plans] > li').toArray()
  expect(cards.map(card => texts($(card).find('h3, p > span, li')))).toEqual(
    plans.map(plan => [plan.name, `$${plan.price / 100}`, ...plan.features, ...plan.limitations]),
  )
})
