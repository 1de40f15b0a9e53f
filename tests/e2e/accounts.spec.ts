import { until } from '../support/until'
import { expect, expectAccessible, signIn, test, uniqueName } from './support/fixtures'
import { enterCode, fillSignUp } from './support/forms'

const loggedCode = (server, username) =>
  until(
    'the code is logged',
    () => new RegExp(`${username}@example.com is (\\d{6})`).exec(server.output())?.[1],
  )

test.describe('in Lisbon', () => {
  test.use({ timezoneId: 'Europe/Lisbon' })

  test('signs up in two steps with the code from the log', async ({ page, server, account }) => {
    await page.clock.install()
    await page.goto('/')
    await page.getByRole('link', { name: 'Start Tracking Free' }).click()
    await expect(page.getByText('At least 6 characters')).toBeVisible()
    await page.getByLabel('Username').fill(account.username.toUpperCase())
    await expect(page.getByText('Username is already taken')).toBeVisible()
    await expect(page.getByRole('button', { name: 'Send OTP' })).toBeDisabled()
    await page.keyboard.press('Enter')
    await expect(page.getByText('Please fill in all fields')).toBeVisible()
    await expectAccessible(page)

    const username = uniqueName()
    await fillSignUp(page, username)
    await expect(page.getByText("printed in the server's log")).toBeVisible()
    await expect(page.getByRole('button', { name: /Resend OTP in \d+s/ })).toBeDisabled()
    await page.getByLabel('Verification code').pressSequentially('12a3')
    await expect(page.getByLabel('Verification code')).toHaveValue('123')
    await expect(page.getByRole('button', { name: 'Verify & Create Account' })).toBeDisabled()
    await page.keyboard.press('Enter')
    await expect(page.getByText('Please enter a valid 6-digit OTP')).toBeVisible()
    await page.clock.fastForward(61_000)
    await expect(page.getByRole('button', { name: 'Resend OTP', exact: true })).toBeEnabled()

    await page.getByRole('button', { name: 'Back to Form' }).click()
    await expect(page.getByLabel('Username')).toHaveValue(username)
    const code = await loggedCode(server, username)
    await page.getByRole('button', { name: 'Send OTP' }).click()
    await page.getByRole('button', { name: 'Back to Form' }).click()
    await page.getByRole('button', { name: 'Enter Your Code' }).click()
    await page.reload()
    await enterCode(page, code)
    await expect(page).toHaveURL('/app/dashboard')
    const token = await page.evaluate(() => localStorage.getItem('token'))
    expect((await server.call('GET', '/user/settings', token)).data.timezone).toBe('Europe/Lisbon')
  })
})

test('a deep link asks to sign in, asks for no user data, and comes back; Logout revokes', async ({
  page,
  server,
  account,
}) => {
  const calls = []
  page.on('request', request => /\/(api|socket\.io)\//.test(request.url()) && calls.push(request.url()))
  await page.goto('/dashboard?period=yearly')
  await expect(page.getByRole('heading', { name: 'Please sign in to view your dashboard' })).toBeVisible()
  await expectAccessible(page)
  // The menu needs the server's public description, to know whether there are plans.
  expect(calls).toEqual([`${server.url}/api/v1/server`])

  await page.getByRole('link', { name: 'Go to Sign In' }).click()
  await expect(page.getByPlaceholder('Username')).toBeFocused()
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(page.getByText('Please fill in all fields')).toBeVisible()
  await page.keyboard.type(account.email)
  await expect(page.getByLabel('Email')).toHaveAttribute('placeholder', 'Email')

  const password = page.getByLabel('Password', { exact: true })
  await password.fill('wrong')
  await password.press('Enter')
  await expect(page.getByText('Invalid username/email or password')).toBeVisible()
  await page.getByRole('button', { name: 'Show password' }).click()
  await expect(password).toHaveAttribute('type', 'text')
  await password.fill(account.password)
  await password.press('Enter')
  await expect(page.getByText('Welcome back! Login successful')).toBeVisible()
  await expect(page).toHaveURL('/app/dashboard?period=yearly')
  await expect(page).toHaveTitle('Coding Analytics · Stint')

  const token = await page.evaluate(() => localStorage.getItem('token'))
  await page.getByRole('button', { name: 'Logout' }).click()
  await expect(page.getByText('Logged out successfully')).toBeVisible()
  await expect(page).toHaveURL('/app/signin')
  await expect(server.call('GET', '/user/profile', token)).rejects.toThrow('401')

  await signIn(page, { token })
  await page.goto('/app/blog')
  await expect(page.getByRole('alert')).toContainText('Your session has ended. Please sign in again.')
})

test('signing up returns to the screen that asked, by way of any of the forms', async ({ page, server }) => {
  await page.goto('/app/reports?period=yearly')
  for (const name of ['Go to Sign In', 'Forgot your password?', 'Sign In', 'Sign Up', 'Sign In', 'Sign Up'])
    await page.getByRole('link', { name, exact: true }).click()
  await expect(page.getByRole('heading', { name: 'Create your account' })).toBeVisible()
  const username = uniqueName()
  await fillSignUp(page, username)
  await enterCode(page, await loggedCode(server, username))
  await expect(page).toHaveURL('/app/reports?period=yearly')
})

test('on an invitation-only server, a user makes a link that lets one person in', async ({
  page,
  startServer,
}) => {
  const server = await startServer({ STINT_SIGNUP: 'invite' })
  await signIn(page, await server.signUp('owner'), server.url)
  await page.goto(`${server.url}/app`)
  await page.getByRole('button', { name: 'Invite Someone' }).click()
  const create = page.getByRole('button', { name: 'Create Link' })
  const revoke = page.getByRole('button', { name: 'Revoke' })
  /** A double click whose second half comes after the first one's answer, on whatever `button` is by then. */
  async function clickTwice(button, linksBetween) {
    await button.click()
    await expect(revoke).toHaveCount(linksBetween)
    await expect(button).toBeEnabled()
    await button.hover()
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
  }
  const writes = []
  page.on(
    'request',
    request =>
      request.method() !== 'GET' && request.url().includes('/invitations') && writes.push(request.method()),
  )
  await clickTwice(create, 1)
  await create.click()
  await expect(revoke).toHaveCount(2)
  await clickTwice(revoke.first(), 1)
  await create.click()
  await expect(revoke).toHaveCount(2)
  expect(writes).toEqual(['POST', 'POST', 'DELETE', 'POST'])
  const link = await page.getByRole('group', { name: 'Invitation link' }).locator('code').innerText()
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await page.getByRole('navigation').getByRole('button', { name: 'Logout' }).click()

  await page.getByRole('link', { name: 'Sign Up' }).click()
  await expect(page.getByText('by invitation only')).toBeVisible()
  await page.goto(link)
  await fillSignUp(page, 'guest')
  await enterCode(page, await loggedCode(server, 'guest'))
})

test('an injected script does not run', async ({ browser, baseURL }) => {
  const page = await browser.newPage()
  await page.goto(`${baseURL}/app/signin`)
  await expect(page.getByRole('button', { name: 'Sign In' })).toBeVisible()
  await expect(page.addScriptTag({ content: 'window.wasInjected = true' })).rejects.toThrow(
    'Content Security Policy',
  )
  await page.close()
})

test("another tab's sign-in leaves nothing of the last user on screen", async ({
  page,
  context,
  server,
  account,
}) => {
  await signIn(page, account)
  await page.goto('/app/profile')
  await page.getByRole('button', { name: 'Create Token' }).click()
  await expect(page.getByText('shown only once')).toBeVisible()

  const next = await server.signUp(uniqueName())
  await signIn(await context.newPage(), next)
  await expect(page.getByRole('heading', { name: `@${next.username}` })).toBeVisible()
  await expect(page.getByText('shown only once')).toBeHidden()
})
