import { nextMail, startMailpit } from '../support/mailpit'
import { expect, expectAccessible, test } from './support/fixtures'
import { enterCode, fillSignUp } from './support/forms'

let mailpit
test.beforeAll(async () => (mailpit = await startMailpit()))
test.afterAll(() => mailpit.stop())

test('signs up, then resets the password, with codes that come by mail', async ({ page, startServer }) => {
  const server = await startServer({ SMTP_URL: mailpit.smtpUrl })
  const mailedCode = async count =>
    /\b\d{6}\b/.exec((await nextMail(mailpit, 'mailed@example.com', count)).Text)[0]
  await page.goto(`${server.url}/signup`)
  await fillSignUp(page, 'mailed')
  await expect(page.getByText('OTP sent to your email!')).toBeVisible()
  await enterCode(page, await mailedCode(1))

  await page.goto(`${server.url}/signin`)
  await page.getByRole('link', { name: 'Forgot your password?' }).click()
  await page.getByLabel('Email').fill('mailed@example.com')
  await page.getByRole('button', { name: 'Send OTP' }).click()
  await page.getByLabel('Verification code').fill(await mailedCode(2))
  await page.getByLabel('New password').fill('brand new')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Reset Password' }).click()
  await expect(page.getByRole('heading', { name: 'Coding Analytics' })).toBeVisible()
  const answer = await server.call('POST', '/user/signin', null, {
    identifier: 'mailed',
    password: 'brand new',
  })
  expect(answer.user.username).toBe('mailed')
})
