import { readFile } from 'node:fs/promises'
import { expect, expectAccessible, figure, minutesAgo, signIn, test, uniqueName } from './support/fixtures'

const FORMULA = '=1+1;=<b>shop</b>'

const worked = (ago, minutes, fields) =>
  [minutesAgo(ago, fields), minutesAgo(ago, fields)].map((heartbeat, index, [first]) => ({
    ...heartbeat,
    time: first.time + index * minutes * 60,
  }))

test('two people form a team, and each sees only what the other chooses', async ({
  page,
  browser,
  server,
  account,
}) => {
  const guest = await server.signUp(uniqueName())
  await server.send(account.apiKey, worked(60, 4, {}))
  await server.send(guest.apiKey, [
    ...worked(120, 10, { project: FORMULA }),
    ...worked(60, 5, { project: 'secret', language: 'Haskell' }),
  ])

  await signIn(page, account)
  await page.goto('/app/teams')
  await page.getByRole('button', { name: 'New Team' }).click()
  await page.getByRole('button', { name: 'Create Team' }).click()
  await expect(page.getByLabel('Team name')).toHaveAccessibleDescription('Name must not be empty')
  await page.getByLabel('Team name').fill('Crew')
  await page.keyboard.press('Enter')
  await page.getByLabel('Username').fill('nobody-at-all')
  await page.getByRole('button', { name: 'Invite', exact: true }).click()
  await expect(page.getByLabel('Username')).toHaveAccessibleDescription('No account has this username')
  await page.getByRole('button', { name: 'Create Link' }).click()
  const link = await page.getByRole('group', { name: 'Invitation link' }).locator('code').innerText()
  await expectAccessible(page)
  await page.getByRole('tab', { name: 'Overview' }).click()
  await expect(figure(page, 'Total Time')).toHaveAttribute('value', String(4 * 60_000))

  const other = await (await browser.newContext()).newPage()
  await other.goto(link)
  await other.getByRole('link', { name: 'Go to Sign In' }).click()
  await other.locator('[name=identifier]').fill(guest.username)
  await other.locator('[name=password]').fill(guest.password)
  await other.keyboard.press('Enter')
  const preview = other.getByRole('region', { name: 'What the Team Sees' })
  await expect(preview).toContainText('Your public profile shows more than this, to anyone: your languages.')
  await other.getByRole('checkbox', { name: FORMULA }).check()
  await expect(preview.getByRole('group', { name: 'Projects' })).toContainText(`${FORMULA}10m`)
  await expectAccessible(other)
  await other.getByRole('button', { name: 'Join Team' }).click()

  // The owner's page follows without a reload.
  await expect(figure(page, 'Total Time')).toHaveAttribute('value', String(19 * 60_000))
  const projects = page.getByRole('region', { name: 'Shared Projects' })
  await expect(projects).toContainText(new RegExp(`<b>shop</b>10m${guest.username}`))
  await expect(page.getByRole('main')).not.toContainText(/secret|Haskell/)
  await page.getByRole('button', { name: '7 Days' }).click()
  await expect(
    page.getByRole('row', { name: new RegExp(`^${guest.username}`) }).getByRole('cell'),
  ).toHaveCount(7)
  await expectAccessible(page)

  const bars = page.getByRole('region', { name: 'Team Time' })
  await expect(bars.locator('.apexcharts-series')).toHaveCount(2)
  await bars.getByRole('button', { name: guest.username }).click()
  await expect(bars.locator('.apexcharts-series')).toHaveCount(1)
  await bars.getByRole('link', { name: /Open in the report/ }).press('Enter')
  await expect(page).toHaveURL(/tab=report&start=([\d-]+)&end=\1$/)
  await page.goBack()

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download CSV' }).click(),
  ])
  const csv = await readFile(await download.path(), 'utf8')
  expect(csv).toContain(`${guest.username},Project,"'=1+1;'=<b>shop</b>",600000,0.1667\r\n`)
  expect(csv.match(/,Day,/g)).toHaveLength(14)
  expect(csv).not.toMatch(/secret|Haskell|TypeScript/)

  await page.getByRole('tab', { name: 'Compare' }).click()
  const sheet = page.getByRole('region', { name: guest.username })
  await expect(sheet.getByRole('group', { name: 'Languages' })).toContainText('Not shared')
  await other.getByRole('button', { name: 'What You Share' }).click()
  await other.getByRole('checkbox', { name: FORMULA }).uncheck()
  await other.getByRole('checkbox', { name: 'Languages' }).check()
  await other.getByRole('button', { name: 'Save' }).click()
  await expect(sheet).toContainText('Haskell')
  await expect(sheet).not.toContainText('shop')

  await page.getByRole('tab', { name: 'Members' }).click()
  await page.getByRole('button', { name: `Remove ${guest.username}` }).click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Remove' }).click()
  await expect(other.getByRole('heading', { name: 'Team not found' })).toBeVisible()

  await page.getByLabel('Username').fill(guest.username)
  await page.keyboard.press('Enter')
  await other.getByRole('link', { name: 'Your Teams' }).click()
  await other.getByRole('link', { name: 'View Invitation' }).click()
  await expect(other.getByRole('checkbox', { name: 'Languages' })).not.toBeChecked()
  await other.getByRole('button', { name: 'Join Team' }).click()
  await page.getByRole('button', { name: `Hand the team over to ${guest.username}` }).click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Offer Team' }).click()
  await expect(page.getByRole('button', { name: 'Withdraw Offer' })).toBeVisible()
  await expectAccessible(other)
  await other.getByRole('button', { name: 'Take Over' }).click()
  await page.getByRole('button', { name: 'Leave Team' }).click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Leave Team' }).click()
  await expect(page.getByText('You are not in a team yet')).toBeVisible()
  await expect(other.getByText(`1 member · Owned by ${guest.username}`)).toBeVisible()
  await other.context().close()
})

test("members link their projects to the team's, and its report adds them up", async ({
  page,
  browser,
  server,
  account,
}) => {
  const guest = await server.signUp(uniqueName())
  await server.send(account.apiKey, worked(60, 4, { project: 'client-x', branch: 'ACME-1-ui' }))
  await server.send(guest.apiKey, [
    ...worked(120, 10, { project: 'x-repo', branch: 'ACME-1-api' }),
    ...worked(60, 5, { project: 'secret', branch: 'HUSH-9' }),
  ])
  await signIn(page, account)
  await page.goto('/app/teams')
  await page.getByRole('button', { name: 'New Team' }).click()
  await page.getByLabel('Team name').fill('Agency')
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: 'Create Link' }).click()
  const link = await page.getByRole('group', { name: 'Invitation link' }).locator('code').innerText()
  await page.getByRole('tab', { name: 'Overview' }).click()
  await page.getByRole('button', { name: 'Add Project' }).click()
  await page.getByLabel('Project name').fill('Client X')
  await page.keyboard.press('Enter')
  const projects = page.getByRole('region', { name: 'Team Projects' })
  await expect(projects).toContainText(`Not answered yet: ${account.username}`)
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Choose Mine' }).click()
  await page.getByLabel('Your project for Client X').selectOption('client-x')
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(projects).toContainText('Yours: client-x')

  const other = await (await browser.newContext()).newPage()
  await signIn(other, guest)
  await other.goto(link)
  await other.getByLabel('Your project for Client X').selectOption('x-repo')
  await expect(other.getByRole('group', { name: 'Tickets' })).toContainText('ACME-110m')
  await expectAccessible(other)
  await other.getByRole('button', { name: 'Join Team' }).click()
  await expect(projects.locator('data')).toHaveAttribute('value', String(14 * 60_000))
  await expect(other.getByRole('link', { name: 'Team Invoices' })).toHaveCount(0)

  await page.getByRole('tab', { name: 'Report' }).click()
  await page.getByLabel('Group by').selectOption('ticket')
  await page.getByRole('button', { name: '7 Days' }).click()
  await expect(page.getByRole('row', { name: 'ACME-1' })).toContainText('14m')
  await expect(page.getByRole('main')).not.toContainText(/secret|HUSH|x-repo/)
  await page.getByRole('button', { name: 'Filter', exact: true }).click()
  await page.getByRole('checkbox', { name: guest.username }).check()
  await page.getByRole('button', { name: 'Apply' }).click()
  await page.reload()
  await expect(page.getByRole('row', { name: 'ACME-1' })).toContainText('10m')
  await expectAccessible(page)
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download CSV' }).click(),
  ])
  expect(await readFile(await download.path(), 'utf8')).toContain(`ACME-1,${guest.username},600000,`)

  await other.getByRole('button', { name: 'What You Share' }).click()
  await other.getByLabel('Your project for Client X').selectOption('None of mine')
  await other.getByRole('button', { name: 'Save' }).click()
  await expect(page.getByRole('row', { name: 'ACME-1' })).toHaveCount(0)
  await other.context().close()
})
