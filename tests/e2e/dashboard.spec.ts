import { expect, expectAccessible, figure, minutesAgo, signIn, test } from './support/fixtures'

/** Heartbeats so many minutes before one fixed moment, so that their gaps are exact. */
function history(...items) {
  const { time: now } = minutesAgo(0)
  return items.map(([minutes, fields]) => minutesAgo(0, { time: now - minutes * 60, ...fields }))
}

test('a new account follows the set-up steps and sees its first work arrive', async ({
  page,
  context,
  server,
  account,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await signIn(page, account)
  await page.goto('/app')
  await expect(page.getByText('Waiting for your first heartbeat')).toBeVisible()

  await page.getByRole('switch', { name: 'Public profile' }).click()
  await expect(page.getByText('Your profile is private')).toBeVisible()
  expect((await server.call('GET', '/user/settings', account.token)).data.privacy.profileVisibility).toBe(
    'private',
  )

  const download = page.waitForEvent('download')
  await page.getByRole('link', { name: 'Download the extension' }).click()
  expect((await download).suggestedFilename()).toBe('stint.vsix')

  await page.getByRole('button', { name: 'Create Token' }).click()
  await expect(page.getByText('shown only once')).toBeVisible()
  await page.getByRole('button', { name: 'WakaTime plugin' }).click()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Copy .wakatime.cfg' }).click()
  const [, apiUrl, key] = /^\[settings\]\napi_url = (.+)\napi_key = (.+)$/.exec(
    await page.evaluate(() => navigator.clipboard.readText()),
  )
  expect(apiUrl).toBe(`${server.url}/api/v1`)

  const [first, second] = history(
    [3, { user_agent: 'vim-wakatime/1' }],
    [0, { characters_typed: 42, line_additions: 5 }],
  )
  await server.send(key, [first])
  await expect(page.getByRole('status').filter({ hasText: 'Last heartbeat from Vim, ' })).toHaveAttribute(
    'data-tone',
    'good',
  )
  await server.send(key, [second])
  await expect(figure(page, 'Total Coding')).toHaveText('3m')
  await expect(page.getByRole('region', { name: 'Live session' })).toHaveText(
    /shop.*cart\.ts.*TypeScript.*Lines5.*Characters42.*3m 00s/,
  )
})

test('shows a period’s figures, and the same live as after a reload', async ({ page, server, account }) => {
  const hostile = '<img src=x onerror=alert(1)>'
  const [live, ...earlier] = history(
    [1, { branch: 'ACME-7-tax' }],
    [2],
    [3],
    [600, { entity: `${'deep/'.repeat(40)}${hostile}`, language: hostile, branch: 'cart' }],
    [590, { entity: 'api/tax.py', language: 'Python', project: 'api' }],
    [586],
    [45 * 1440],
    [45 * 1440 - 8],
  )
  await server.send(account.apiKey, earlier)
  await signIn(page, account)
  await page.goto('/app/dashboard')
  await expect(figure(page, 'Total Coding')).toHaveText('15m')
  await server.send(account.apiKey, [live])

  await expect(page.getByRole('group', { name: 'Total Coding' })).toContainText(/16m.*Up 100%/)
  await expect(figure(page, 'Sessions')).toHaveText('1')
  await expect(page.getByRole('region', { name: 'Top Languages' }).getByRole('listitem')).toHaveText([
    `${hostile}1 file10m63%`,
    'Python1 file4m25%',
    'TypeScript1 file2m13%',
  ])
  await expect(page.getByRole('region', { name: 'Recent Sessions' }).getByRole('row').last()).toContainText(
    /^shop cart.*<img.*14m/,
  )
  await expect(page.getByRole('region', { name: 'Live session' })).toContainText('shop ACME-7')
  await expect(figure(page, 'Time today')).toHaveAttribute(
    'value',
    String(
      (await server.call('GET', '/coding-stats/stats?period=today', account.token)).data.summary
        .totalDuration,
    ),
  )
  await expect(page.getByRole('main')).not.toContainText(/Characters|Goals|Agents|Unbilled/)
  const bars = page.locator('.apexcharts-bar-area')
  await expect(bars).toHaveCount(2 * 30)
  await expectAccessible(page)

  const shownLive = await page.getByRole('main').ariaSnapshot()
  await page.reload()
  await expect.poll(() => page.getByRole('main').ariaSnapshot()).toBe(shownLive)

  await page.getByRole('button', { name: '3 Months' }).click()
  await expect(figure(page, 'Total Coding')).toHaveText('24m')
  await expect(page).toHaveURL('/app/dashboard?period=3months')
  await page.goBack()
  await expect(figure(page, 'Total Coding')).toHaveText('16m')

  const chart = page.getByRole('region', { name: 'Time per Day' })
  await chart.getByRole('button', { name: 'api 4m' }).press('Enter')
  await expect(bars).toHaveCount(30)
  await chart.getByRole('link', { name: /4m/ }).press('Enter')
  await expect(page).toHaveURL(/timeline\?date=/)

  // A week's bar becomes the range, and a day's bar then opens the day.
  await page.goto('/app/dashboard?period=yearly')
  const tallest = page.locator('.apexcharts-bar-area[val="480000"]')
  await tallest.click()
  await expect(page).toHaveURL(/dashboard\?start=.*&end=/)
  await expect(bars).toHaveCount(7)
  await tallest.click()
  await expect(page).toHaveURL(/timeline\?date=/)
})

test('the banner goes and the session is counted when the timeout passes', async ({
  page,
  server,
  account,
}) => {
  await signIn(page, account)
  await page.goto('/app/dashboard')
  await expect(page.getByText('Waiting for your first heartbeat')).toBeVisible()
  await server.send(account.apiKey, history([16], [14.9]))
  await expect(page.getByRole('region', { name: 'Live session' })).toBeVisible()
  await expect(figure(page, 'Sessions')).toHaveText('1', { timeout: 30_000 })
  await expect(page.getByRole('region', { name: 'Live session' })).toBeHidden()
})

test('says when the server is gone, and catches up unaided when it is back', async ({
  page,
  startServer,
}) => {
  const server = await startServer()
  const account = await server.signUp('patient')
  const [first, second, missed] = history([60], [55], [53])
  await server.send(account.apiKey, [first, second])
  await signIn(page, account, server.url)
  await page.route('**/subscription/user', route => route.abort())
  await page.goto(`${server.url}/app/dashboard`)
  await expect(figure(page, 'Total Coding')).toHaveText('5m')

  await server.stop()
  await page.unrouteAll()
  await expect(page.getByText('Reconnecting...')).toBeVisible()
  await page.getByRole('button', { name: 'Yearly' }).click()
  await expect(page.getByRole('alert')).toContainText(
    /Failed to load your dashboard.*cannot be reached.*Try Again/,
  )

  const elsewhere = await startServer()
  await elsewhere.send(account.apiKey, [missed])
  await startServer({ PORT: new URL(server.url).port })
  await expect(figure(page, 'Total Coding')).toHaveText('7m')
  await expect(page.getByTitle('Your plan: FREE')).toBeVisible()
})

test('a screen that cannot load says why, and opens once the server is back', async ({
  browser,
  startServer,
}) => {
  const server = await startServer()
  // Not the usual page, which fails a test on the error that React logs for the missing script.
  const page = await browser.newPage()
  await signIn(page, await server.signUp('patient'), server.url)
  await page.goto(`${server.url}/app/dashboard`)
  await expect(page.getByText('Waiting for your first heartbeat')).toBeVisible()
  await server.stop()
  await page.getByRole('link', { name: 'Blog' }).click()
  await expect(page.getByRole('main')).toContainText(/could not be shown.*cannot be reached/)
  await expect(page.getByRole('button', { name: 'Refresh Page' })).toBeDisabled()
  await startServer({ PORT: new URL(server.url).port })
  await expect(page.getByText('No blogs yet')).toBeVisible({ timeout: 30_000 })
  await page.close()
})

test('the sidebar fits a short window, and the theme button follows the system', async ({
  page,
  server,
  account,
}) => {
  await server.call('PUT', '/user/settings', account.token, { theme: 'system' })
  await page.setViewportSize({ width: 1366, height: 620 })
  await signIn(page, account)
  await page.goto('/app/dashboard')
  await expect(page.getByRole('navigation').getByRole('button', { name: 'Logout' })).toBeInViewport({
    ratio: 1,
  })
  await expect(page.getByRole('button', { name: 'Switch to the dark theme' })).toBeVisible()
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect(page.getByRole('button', { name: 'Switch to the light theme' })).toBeVisible()
})

test('works at phone width by keyboard, and keeps the theme from the first paint', async ({
  page,
  server,
  account,
}) => {
  await page.setViewportSize({ width: 375, height: 700 })
  await signIn(page, account)
  await page.goto('/app/dashboard')
  await page.getByRole('button', { name: 'Open menu' }).press('Enter')
  await page.getByRole('dialog').getByRole('link', { name: 'Connect an Editor' }).press('Enter')
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(page.getByRole('main')).toBeFocused()

  await page.getByRole('button', { name: 'Revoke Test' }).press('Enter')
  await expect(page.getByRole('alertdialog').getByRole('button', { name: 'Cancel' })).toBeFocused()
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect(page.getByText('You have no tokens yet.')).toBeVisible()
  await expect(server.send(account.apiKey, [])).rejects.toThrow('401')

  await page.getByRole('button', { name: 'Switch to the light theme' }).press('Enter')
  await page.route('**/*.js', route =>
    route.fulfill({
      contentType: 'text/javascript',
      body: 'export default () => () => {}; export const App = 1',
    }),
  )
  await page.reload()
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(246, 246, 249)')
})
