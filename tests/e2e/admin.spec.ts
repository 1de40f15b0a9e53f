import { readFileSync } from 'node:fs'
import { expect, expectAccessible, signIn, test } from './support/fixtures'

test('an administrator invites, suspends, resets and deletes, and finds it in the log', async ({
  page,
  startServer,
}) => {
  const server = await startServer({ STINT_SIGNUP: 'closed' })
  const button = (name, within = page) => within.getByRole('button', { name, exact: true })
  const dialog = page.getByRole('dialog')
  async function confirm(name) {
    await button(name, dialog).click()
    await button(name, page.getByRole('alertdialog')).click()
  }
  await signIn(page, await server.signUp('root'), server.url)
  await page.goto(`${server.url}/app/goals`)
  await page.getByRole('navigation').getByRole('link', { name: 'Admin' }).click()

  await page.getByRole('tab', { name: 'Invitations' }).click()
  await page.getByLabel('Email addresses').fill('ada@example.com, bob')
  await button('Invite').click()
  await expect(page.getByText('“bob” is not an email address.')).toBeVisible()
  await page
    .getByLabel('Email addresses')
    .fill('"Lovelace, Ada" <ada@example.com>; Bob B <bob@example.com>\ncyd@example.com root@example.com')
  await button('Invite').click()
  const links = await page.getByRole('group', { name: 'Links to pass on' }).innerText()
  const [adasLink, bobsLink] = Array.from(links.matchAll(/invite=(\S+)/g), ([, invite]) => ({ invite }))
  await expect(page.getByText('Has an account')).toBeVisible()
  await expectAccessible(page)
  const ada = await server.signUp('ada', adasLink)
  const bob = await server.signUp('bob', bobsLink)
  const { data: team } = await server.call('POST', '/teams', bob.token, { name: 'Crew' })
  const { data: link } = await server.call('POST', `/teams/${team.id}/links`, bob.token, {})
  await server.call('POST', '/teams/join', ada.token, { token: link.token })
  await button('Revoke', page.getByRole('listitem').filter({ hasText: 'cyd@example.com' })).click()
  await expect(page.getByText('There are no open invitations.')).toBeVisible()

  await page.getByRole('tab', { name: 'Users' }).click()
  await expect(page.getByText('3 accounts')).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('searchbox').fill('bob@')
  await expect(page.getByText('1 account')).toBeVisible()
  await button('Manage bob').press('Enter')
  await dialog.getByLabel('Plan').selectOption('PRO')
  await button('Set Plan').click()
  await expect(page.getByText('The plan is set')).toBeVisible()
  await confirm('Make Reset Link')
  await expect(dialog.getByRole('group', { name: 'Reset link' })).toContainText('/app/reset-password#')
  await expectAccessible(page)
  await confirm('Suspend')
  await expect(button('Resume')).toBeFocused()
  await expect(dialog.getByLabel('New owner of “Crew”')).toHaveValue('ada')
  await expectAccessible(page)
  await confirm('Hand Over')
  await expect(button('Hand Over', dialog)).toHaveCount(0)
  await confirm('Delete Account')
  await expect(page.getByText('No account matches.')).toBeVisible()

  await page.getByRole('searchbox').clear()
  await button('Manage root').click()
  await confirm('Remove Role')
  await expect(page.getByText('This is the last administrator')).toBeVisible()
  await button('Show Audit Log').click()
  await expect(page.getByLabel('Account', { exact: true })).toHaveValue('root')
  await page.getByLabel('Kind').selectOption('accounts')
  await expect(page.getByRole('row')).toHaveText([
    /^Event/,
    /^Account deleted.*bob \(deleted\)/,
    /^Team received.*ada/,
    /^Team handed over.*bob/,
    /^Account suspended/,
    /^Plan changed Pro/,
    /^Account created/,
  ])
  await expectAccessible(page)
  const [file] = await Promise.all([page.waitForEvent('download'), button('Download CSV').click()])
  expect(
    readFileSync(await file.path(), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(7)

  await page.getByRole('tab', { name: 'Server' }).click()
  await expect(page.getByRole('group', { name: 'Last backup' })).toContainText('Never')
  await expect(page.getByText('Only administrators invite')).toBeVisible()
  await expectAccessible(page)

  await signIn(page, ada, server.url)
  await page.goto(`${server.url}/app/admin`)
  await expect(page.getByText('Only administrators can open this')).toBeVisible()
  await expect(page.getByRole('navigation').getByText(/Admin|Invite/)).toHaveCount(0)
})
