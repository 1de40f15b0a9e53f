import { findBrowser } from '../../scripts/browser'
import { expect, expectAccessible, minutesAgo, signIn, test } from './support/fixtures'

// The channel keeps Playwright from choosing its own headless shell.
test.use({
  channel: 'chromium',
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, executablePath: findBrowser({ isFull: true }) }),
    { scope: 'worker' },
  ],
})

test('the bell counts live, and a click reads a notification and opens its screen', async ({
  page,
  server,
  account,
}) => {
  const sendFrom = machine =>
    page.request.post(`${server.url}/api/v1/users/current/heartbeats.bulk`, {
      headers: { authorization: `Bearer ${account.apiKey}`, 'x-machine-name': machine },
      data: [minutesAgo(1)],
    })
  const bell = page.getByRole('button', { name: /^Notifications/ })
  const badge = bell.locator('span[aria-hidden]')
  const panel = page.getByRole('dialog', { name: 'Notifications' })
  await signIn(page, account)
  await page.goto('/app/connect')
  await bell.click()
  await expect(panel).toContainText('No notifications')

  for (let index = 0; index < 9; index++) await sendFrom(`machine-${index}`)
  await expect(badge).toHaveText('9')
  await sendFrom(`<b>${'long'.repeat(60)}</b>`)
  await expect(badge).toHaveText('9+')
  expect((await panel.getByRole('list').boundingBox()).height).toBe(256)
  await expectAccessible(page)

  await panel.getByRole('link', { name: 'from <b>long' }).click()
  await expect(page).toHaveURL(/\/app\/profile/)
  await expect(panel).toBeHidden()
  await expect(badge).toHaveText('9')

  // On a static page the link is a page load.
  await page.goto('/leaderboard')
  await bell.press('Enter')
  await panel.getByRole('link', { name: 'machine-8' }).press('Enter')
  await expect(page).toHaveURL(/\/app\/profile/)
  await expect(badge).toHaveText('8')

  await bell.click()
  await panel.getByRole('button', { name: 'Mark all as read' }).click()
  await expect(badge).toHaveCount(0)
  await page.keyboard.press('Escape')
  await expect(bell).toBeFocused()
})

test('the service worker shows a push', async ({ page, context, server }) => {
  await context.grantPermissions(['notifications'])
  await page.goto('/app/signin')
  const starting = context.waitForEvent('serviceworker')
  await page.evaluate(async () => {
    await navigator.serviceWorker.register('/sw.js')
    await navigator.serviceWorker.ready
  })
  // Chromium forgets a notification that is listed between being stored and being drawn, so no polling.
  const worker = await starting
  await worker.evaluate(() => {
    const show = self.registration.showNotification.bind(self.registration)
    self.drawn = new Promise(resolve => {
      self.registration.showNotification = (...details) => show(...details).then(resolve)
    })
  })
  const devTools = await context.newCDPSession(page)
  const listed = new Promise(resolve => devTools.once('ServiceWorker.workerRegistrationUpdated', resolve))
  await devTools.send('ServiceWorker.enable')
  const [{ registrationId }] = (await listed).registrations
  const push = { id: '1', language: 'en', title: 'A title', message: 'A message', link: '/app/profile' }
  await devTools.send('ServiceWorker.deliverPushMessage', {
    origin: server.url,
    registrationId,
    data: JSON.stringify(push),
  })

  const shown = await worker.evaluate(async () => {
    await self.drawn
    const notifications = await self.registration.getNotifications()
    return notifications.map(({ title, body, data }) => [title, body, data.link])
  })
  expect(shown).toEqual([['A title', 'A message', '/app/profile']])
})
