import { expect, expectAccessible, figure, minutesAgo, signIn, test } from './support/fixtures'

test('the owner manages tokens and editors, and a visitor sees only what is public', async ({
  page,
  server,
  account,
}) => {
  const { username, token, apiKey } = account
  const region = name => page.getByRole('region', { name, exact: true })
  await server.send(apiKey, [
    ...[90, 80, 70, 60, 50, 40, 30].map(minutes => minutesAgo(minutes, { project: '<b>shop</b>' })),
    minutesAgo(20, { project: 'secret-client', language: '<Go> & \u0007' }),
    minutesAgo(19, { project: 'secret-client', line_additions: -3 }),
    minutesAgo(-120),
  ])
  const { data: projects } = await server.call('GET', '/projects', token)
  const shop = projects.find(project => project.name === '<b>shop</b>')
  await server.call('PUT', `/projects/${shop.id}`, token, { isPublic: true, description: 'A web shop' })

  await page.goto(`/@${username}`)
  await expect(page.getByRole('heading', { name: `@${username}` })).toBeVisible()
  await expect(figure(page, 'Total Time')).toHaveText('1h 11m')
  await expect(region('Projects')).toContainText('<b>shop</b>1h 10mA web shop')
  await expect(region('Achievements')).toContainText('First Hour')
  await expect(page.getByRole('main')).not.toContainText(/secret-client|cart\.ts|API Tokens|Deep Focus/)
  await page.getByRole('banner').getByRole('link', { name: 'Sign In' }).click()
  await expect(page).toHaveURL(`/app/signin?next=${encodeURIComponent(`/app/profile/${username}`)}`)

  await signIn(page, account)
  await page.goto('/profile')
  await expect(page.getByRole('progressbar', { name: 'Deep Focus' })).toHaveText('1h 11m of 2h')
  await expect(region('Machines and Editors')).toContainText('Last heartbeat')
  await expect(region('Rejected Heartbeats')).toContainText('more than an hour in the future')
  await expect(region('Rejected Heartbeats')).toContainText('The field line_additions was left out')
  // An image that is not well-formed XML does not decode.
  for (const name of ['Coding time', 'Top languages'])
    await page.getByRole('img', { name, exact: true }).evaluate(image => image.decode())
  await expectAccessible(page)

  await page.getByRole('button', { name: 'Clear List' }).click()
  await expect(region('Rejected Heartbeats')).toBeHidden()
  await page.getByRole('button', { name: 'API Tokens' }).click()
  await page.keyboard.type('Desktop')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('button', { name: 'Revoke Desktop' })).toBeVisible()
  const newKey = await page.getByRole('group', { name: 'API token' }).locator('code').textContent()
  await server.send(newKey, [minutesAgo(10)])
  await expect(figure(page, 'Total Time')).toHaveText('1h 20m')

  await server.call('PUT', '/user/settings', token, { privacy: { profileVisibility: 'private' } })
  await page.getByRole('button', { name: 'View as Visitor' }).click()
  await expect(page.getByRole('heading', { name: 'Profile not found' })).toBeVisible()
  await page.reload()
  await page.getByRole('button', { name: 'Back to Your View' }).click()
  await expect(page.getByText('Your profile is private')).toBeVisible()
  await expect(figure(page, 'Total Time')).toHaveText('1h 20m')

  await expect(region('README Badges')).toContainText('Badges need a card link')
  await page.getByText('Show more than a profile').click()
  await page.getByRole('checkbox', { name: 'Editors' }).check()
  await page.getByLabel('Link name').fill('GitHub')
  await page.keyboard.press('Enter')
  await expect(region('Card Links').getByRole('listitem')).toContainText(/GitHub.*Editors/)
  const card = page.getByRole('img', { name: 'Coding time', exact: true })
  await expect(card).toHaveAttribute('src', /card_/)
  await card.evaluate(image => image.decode())
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Revoke GitHub' }).click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Revoke' }).click()
  await expect(region('README Badges')).toContainText('Badges need a card link')
})
