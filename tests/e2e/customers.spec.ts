import { expect, expectAccessible, minutesAgo, signIn, test } from './support/fixtures'

test('gives a customer projects and a budget, bills what is shown, and labels a project', async ({
  page,
  server,
  account,
}) => {
  // A zone in which it is about noon, so that no midnight falls within the journey.
  const hoursEast = 12 - new Date().getUTCHours()
  await page.request.put('/api/v1/user/settings', {
    headers: { authorization: `Bearer ${account.token}` },
    data: { timezone: `Etc/GMT${hoursEast > 0 ? '-' : '+'}${Math.abs(hoursEast)}` },
  })
  const { time: now } = minutesAgo(0)
  const send = (project, ...ages) =>
    server.send(
      account.apiKey,
      ages.map(age => minutesAgo(0, { project, time: now - age * 60 })),
    )
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click()
  const dialog = page.getByRole('dialog')
  const field = name => dialog.getByLabel(name, { exact: true })
  const card = page.getByRole('article', { name: 'Acme' })
  await send('blog', 200, 190)
  await send('shop', 49, 39, 29, 19, 13)

  await test.step('the form names a mistake, and keeps a project that is only typed', async () => {
    await signIn(page, account)
    await page.goto('/app/customers')
    await expect(page.getByRole('heading', { name: 'No customers yet' })).toBeVisible()
    await press('Add Customer')
    await field('Name').fill('Acme')
    await dialog.getByLabel('Hourly rate').fill('100')
    await field('Projects').fill('later')
    await page.keyboard.press('Enter')
    await page.keyboard.type('Shop')
    await field('Budget').selectOption('Each month')
    await field('Hours').fill('1')
    await field('Ticket link').fill('ftp://example.com/{ticket}')
    await press('Save')
    await expect(field('Ticket link')).toBeFocused()
    await expectAccessible(page)
    await field('Ticket link').fill('https://example.com/{ticket}')
    await page.keyboard.press('Enter')
    await expect(card).toContainText(/later\s*shop.*36m of 1h.*60%.*24m left.*0\.60 h · \$60\.00/)
  })

  await test.step('it follows the work, warns at 80%, and drafts what it shows', async () => {
    await send('shop', 1)
    await expect(card).toContainText(/48m of 1h.*80%.*0\.80 h · \$80\.00/)
    await expectAccessible(page)
    await page.getByRole('button', { name: /^Notifications/ }).click()
    await expect(page.getByText('Acme: 80% of the budget is used (1h a month)')).toBeVisible()
    await page.keyboard.press('Escape')
    await press('Make draft')
    await expect(page).toHaveURL(/\/app\/invoice\/[\w-]{36}$/)
    await expect(page.getByRole('row', { name: /^shop/ }).first()).toContainText(/0\.80.*\$80\.00/)
  })

  await test.step('the dashboard shows the budget and the unbilled money', async () => {
    await page.goto('/app/dashboard')
    await expect(page.getByRole('region', { name: 'Budgets' })).toContainText(/Acme.*48m of 1h/)
    await expect(page.getByRole('region', { name: 'Unbilled' })).toContainText(/0\.80 h.*Acme \$80\.00/)
  })

  await test.step("a project's page sets its customer and labels, and the list filters by them", async () => {
    await page.goto('/app/projects')
    await page.getByRole('link', { name: 'blog', exact: true }).click()
    await press('Edit customer and labels')
    await field('Customer').selectOption('Acme')
    await field('Labels').fill('personal')
    await expectAccessible(page)
    await press('Save', dialog)
    await expect(page.getByRole('region', { name: 'About' })).toContainText(/Acme.*personal/)
    await page.getByRole('link', { name: 'All Projects' }).click()
    await page.getByRole('combobox', { name: 'Label' }).selectOption('personal')
    await page.reload()
    await expect(page.getByRole('article')).toHaveText([/^blog.*Acme.*personal/])
  })

  await test.step('a monthly goal names the customer', async () => {
    await page.goto('/app/goals')
    await press('New goal')
    await field('Period').selectOption('A month')
    await field('Customer').selectOption('Acme')
    await press('Save goal')
    await expect(page.getByRole('article')).toContainText(/At least 2h a month.*Acme.*58m this month/)
    await send('shop', 0)
    await expect(page.getByRole('article')).toContainText('59m this month')
  })
})
