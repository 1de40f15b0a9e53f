import { accept, startRelayTarget } from '../support/relay-target'
import { expect, expectAccessible, minutesAgo, signIn, test, uniqueName } from './support/fixtures'

test('a relay is set up, shows a refused key, delivers with a new one, and is removed', async ({
  page,
  startServer,
}) => {
  const [server, target] = await Promise.all([
    startServer({ STINT_ALLOW_PRIVATE_ADDRESSES: 'on' }),
    startRelayTarget(),
  ])
  target.answer = request =>
    request.headers.authorization === `Basic ${btoa('right')}` ? accept(request) : [401, '']
  const account = await server.signUp(uniqueName())
  await signIn(page, account, server.url)
  await page.goto(`${server.url}/app/settings?tab=data`)
  const card = page.getByRole('region', { name: 'Relay' })

  await card.getByLabel('Forward to').fill('ftp://tracker.example')
  await card.getByLabel('Your key there').fill('wrong')
  await page.keyboard.press('Enter')
  await expect(card).toContainText('must be an http or https address')
  await card.getByLabel('Forward to').fill(target.address)
  await page.keyboard.press('Enter')
  await expect(card).toContainText('Waiting for a heartbeat')

  await server.send(account.apiKey, [minutesAgo(2), minutesAgo(1)])
  await expect(card).toContainText('refuses the key', { timeout: 15_000 })
  await expectAccessible(page)

  await card.getByRole('button', { name: 'Change' }).click()
  await expect(card.getByLabel('Your key there')).toHaveValue('')
  await card.getByLabel('Your key there').fill('right')
  await card.getByRole('button', { name: 'Save Relay' }).click()
  await expect(card).toContainText('Up to date', { timeout: 15_000 })
  await expect(card).toContainText('Forwarded2')

  await card.getByRole('button', { name: 'Remove Relay' }).click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Remove Relay' }).click()
  await expect(card.getByLabel('Forward to')).toHaveValue('')
  target.close()
})
