import { expect, expectAccessible, figure, minutesAgo, signIn, test } from './support/fixtures'

test('steps through the calendar, and reaches anything by keyboard', async ({ page, server, account }) => {
  const dayBefore = minutes =>
    minutesAgo(minutes, {
      time: (Math.floor(Date.now() / 86_400_000) - 0.5) * 86_400 + minutes * 60,
      branch: 'ACME-7-cart',
    })
  await server.send(account.apiKey, [0, 10].map(dayBefore))
  await signIn(page, account)
  await page.goto('/app/dashboard')

  const total = figure(page, 'Total Coding')
  await page.getByLabel('Calendar').selectOption('Today')
  await expect(total).toHaveAttribute('value', '0')
  await expect(page.getByRole('button', { name: 'One step forward' })).toBeDisabled()
  await page.getByRole('button', { name: 'One step back' }).click()
  await expect(page).toHaveURL(/period=yesterday/)
  await expect(total).toHaveAttribute('value', '600000')
  await expectAccessible(page)

  for (const [typed, found, address] of [
    ['acme', /ACME-7/, /tickets\?ticket=ACME-7/],
    ['sho', /^shop/, /projects\/[\da-f-]+$/],
    ['2026-03-01', /March 1, 2026/, /timeline\?date=2026-03-01/],
    ['last week', /^Last week/, /timeline\?date=.*&view=week/],
    ['privacy', /^Privacy/, /settings\?tab=privacy/],
    ['repo', /^Reports/, /reports$/],
  ]) {
    await page.keyboard.press('Control+k')
    await page.getByRole('combobox', { name: /screen, project/ }).fill(typed)
    await expect(page.getByRole('dialog').getByRole('option').first()).toHaveText(found)
    if (typed === 'acme') await expectAccessible(page)
    await page.keyboard.press('Enter')
    await expect(page).toHaveURL(address)
  }
})
