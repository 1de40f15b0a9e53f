import { nextMail, startMailpit } from '../support/mailpit'
import { freePort } from '../support/services'
import { expect, expectAccessible, minutesAgo, test } from './support/fixtures'

let mailpit
test.beforeAll(async () => (mailpit = await startMailpit()))
test.afterAll(() => mailpit.stop())

test("a mail's link unsubscribes without a sign-in, but only on a click", async ({ page, startServer }) => {
  // With mail set up, a sign-up would need its code.
  const withoutMail = await startServer()
  const account = await withoutMail.signUp('reader')
  await withoutMail.stop()
  const server = await startServer({ SMTP_URL: mailpit.smtpUrl, PORT: String(await freePort()) })
  const wantsMail = async () =>
    (await server.call('GET', '/user/settings', account.token)).data.notifications.email
  await server.send(account.apiKey, [minutesAgo(1)])

  await page.setContent((await nextMail(mailpit, account.email)).HTML)
  await page.getByRole('link', { name: 'Unsubscribe' }).click()
  await expect(page.getByText('Stop all notifications and reports by email?')).toBeVisible()
  await expectAccessible(page)
  expect(await wantsMail()).toBe(true)
  await page.getByRole('button', { name: 'Unsubscribe' }).click()
  await expect(page.getByText('Email notifications are off.')).toBeVisible()
  expect(await wantsMail()).toBe(false)

  await page.goto(page.url().slice(0, -1))
  await expect(page.getByText('This link is incomplete')).toBeVisible()
})
