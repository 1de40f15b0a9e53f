import { expect, expectAccessible, minutesAgo, signIn, test } from './support/fixtures'

test('sets a goal, sees it fill and be reached live, and turns it into a limit', async ({
  page,
  server,
  account,
}) => {
  // A zone in which it is about noon, so that no midnight falls within the journey.
  const hoursEast = 12 - new Date().getUTCHours()
  const settings = await page.request.put('/api/v1/user/settings', {
    headers: { authorization: `Bearer ${account.token}` },
    data: { timezone: `Etc/GMT${hoursEast > 0 ? '-' : '+'}${Math.abs(hoursEast)}` },
  })
  expect(settings.status()).toBe(200)
  const { time: now } = minutesAgo(0)
  const send = (...ages) =>
    server.send(
      account.apiKey,
      ages.map(age => minutesAgo(0, { time: now - age * 60 })),
    )
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click()
  const dialog = page.getByRole('dialog')
  const goal = page.getByRole('article')

  await test.step('the editor names a mistake and keeps the rest', async () => {
    await signIn(page, account)
    await page.goto('/app/goals')
    await expect(page.getByRole('heading', { name: 'No goals yet' })).toBeVisible()
    await press('New goal')
    await dialog.getByLabel('Project').fill('Shop')
    await dialog.getByLabel('Hours').fill('25')
    await press('Save goal')
    await expect(dialog.getByRole('alert')).toHaveText('There are only 24 hours in that time')
    await expectAccessible(page)
    await dialog.getByLabel('Hours').fill('0')
    await dialog.getByLabel('Minutes').fill('10')
    await page.keyboard.press('Enter')
    await expect(goal).toContainText(/At least 10m a day.*Shop.*0m today.*10m to go.*0 days/)
  })

  await test.step('the dashboard follows the work, and the bell tells of the goal', async () => {
    await send(12, 8)
    await expect(goal).toContainText('4m today')
    await page.getByRole('link', { name: 'Dashboard', exact: true }).click()
    const card = page.getByRole('region', { name: 'Goals', exact: true })
    await expect(card).toContainText('4m today 6m to go')
    await send(5)
    await expect(card).toContainText('7m today 3m to go')
    await send(1)
    await expect(card).toContainText(/11m today Reached.*1 day/)
    await page.getByRole('button', { name: /^Notifications/ }).click()
    await expect(page.getByText('Goal reached: 10m today (shop)')).toBeVisible()
    await page.keyboard.press('Escape')
    await card.getByRole('link', { name: 'All goals' }).click()
  })

  await test.step('as a limit it is passed, and then it is deleted', async () => {
    await press('Edit goal')
    await dialog.getByLabel('Aim').selectOption('At most')
    await press('Save goal')
    await expect(goal).toContainText(/At most 10m a day.*1m over.*0 days/)
    await expectAccessible(page)
    await press('Delete goal')
    await press('Delete goal', page.locator('dialog'))
    await expect(page.getByRole('heading', { name: 'No goals yet' })).toBeVisible()
    await expect(page.getByRole('main')).toBeFocused()
  })
})
