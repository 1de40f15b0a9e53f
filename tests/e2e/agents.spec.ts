import { CLAUDE, CODEX } from '../support/agents'
import { expect, expectAccessible, figure, minutesAgo, signIn, test } from './support/fixtures'

const byAgent = (session, fields) =>
  minutesAgo(0, {
    project: 'acme',
    category: 'ai coding',
    ai_session: session,
    user_agent: CLAUDE,
    ...fields,
  })

test('a first agent appears live, is counted apart after a comparison, and gets a price', async ({
  page,
  server,
  account,
}) => {
  const button = name => page.getByRole('button', { name, exact: true })
  const region = name => page.getByRole('region', { name })
  const entry = page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Agents' })
  const offer = region("Count your agents' time apart")
  const dialog = page.getByRole('dialog')
  // The clock is read once, so that its tick between two uploads cannot change a gap.
  const start = minutesAgo(0).time
  const send = (...heartbeats) =>
    server.send(
      account.apiKey,
      heartbeats.map(([minutes, heartbeat]) => ({ ...heartbeat, time: start - minutes * 60 })),
    )
  const mine = minutesAgo(0)
  await server.call('PUT', '/user/settings', account.token, { agentTime: 'shared' })
  await send([30, mine], [20, mine], [10, mine])
  await signIn(page, account)
  await page.goto('/app/agents')
  await expect(page.getByRole('link', { name: 'Connect an Agent' })).toHaveAttribute('href', '/guides/agents')
  await expect(entry).toHaveCount(0)

  const claude = byAgent('claude/1 &', { ai_input_tokens: 1_000_000 })
  await send([29, claude], [19, claude], [5, claude])
  await expect(entry).toBeVisible()
  await expect(region('1 agent running now')).toContainText('Claude Code')
  await expect(figure(page, 'Agent time')).toHaveText('24m')
  await expect(figure(page, 'Your time')).toHaveText('25m')
  await expect(page.getByText("On one shared timeline, that includes your agents' work")).toBeVisible()
  await expect(figure(page, 'Estimated cost')).toHaveText('$15.00')

  await send([2, byAgent('codex', { user_agent: CODEX, ai_input_tokens: 2_000_000 })])
  await expect(region('2 agents running now')).toContainText('Unpriced')
  await expect(page.getByRole('group', { name: 'Estimated cost' })).toContainText(
    'Leaves out 2M unpriced tokens',
  )
  await expectAccessible(page)

  await page.getByRole('link', { name: 'Dashboard' }).click()
  await expect(page.getByRole('region', { name: 'Agents Today' })).toContainText('2 agents running now')
  await offer.getByRole('button', { name: 'Dismiss' }).click()
  await expect(offer).toHaveCount(0)
  await page.goto('/app/settings?tab=counting')
  await expect(page.getByRole('radio', { name: 'One shared timeline' })).toBeChecked()
  await button('See Before and After').press('Enter')
  await expect(dialog.getByRole('row', { name: 'shop' }).getByRole('cell')).toHaveText(['7m', '20m'])
  await expect(dialog).toContainText('Issued invoices do not change')
  await expectAccessible(page)
  await button('Count Agents Apart').press('Enter')
  await expect(page.getByRole('radio', { name: 'Count agents apart' })).toBeChecked()
  await expect(dialog).toHaveCount(0)

  await entry.click()
  await expect(figure(page, 'Your time')).toHaveText('20m')
  await expect(figure(page, 'Agent time')).toHaveText('24m')
  await expect(page.getByText('2 sessions reported no prompts')).toBeVisible()
  await expect(region('Your Hours and Theirs, by Day').locator('th')).toHaveText(['Date', 'You', 'Agents'])

  await region('By Model').getByRole('button', { name: 'Set a price' }).press('Enter')
  for (const label of ['Input', 'Cached input', 'Output'])
    await dialog.getByLabel(label, { exact: true }).fill('1.5')
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(figure(page, 'Estimated cost')).toHaveText('$18.00')
  await expect(region('Model Prices')).toContainText('Your price')

  await region('Sessions').getByRole('link').first().click()
  await expect(page).toHaveURL(/\/app\/timeline\?date=\d{4}-\d\d-\d\d&agent=claude%2F1(%20|\+)%26/)
  await page.getByRole('link', { name: 'Projects' }).click()
  await expect(page.getByRole('article', { name: 'acme' })).toContainText('Agent time24m')
})
