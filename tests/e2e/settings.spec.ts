import { readFileSync } from 'node:fs'
import { expect, expectAccessible, signIn, test } from './support/fixtures'

test('change settings across tabs, export them, change the password and delete the account', async ({
  page,
  account,
}) => {
  const tab = name => page.getByRole('tab', { name })
  const button = name => page.getByRole('button', { name })
  const username = `${account.username}-new`
  await signIn(page, account)
  await page.goto('/app/settings')
  await page.getByLabel('Username').fill(username)
  await expect(page.getByLabel('Email', { exact: true })).not.toBeEditable()

  await tab('Profile').press('ArrowLeft')
  await expect(tab('Data & Export')).toBeFocused()
  await page.keyboard.press('ArrowLeft')
  await expect(page).toHaveURL('/app/settings?tab=appearance')
  await page.getByRole('radio', { name: 'Light' }).check()
  await expectAccessible(page)
  await tab('Counting').click()
  await page.getByLabel('Search by city or zone').fill('tokyo')
  await page.keyboard.press('Enter')
  await page.getByLabel('Idle Timeout').fill('30')
  const aliases = page.getByRole('region', { name: 'Aliases' })
  await aliases.getByLabel('Name to replace').fill('TSX')
  await aliases.getByLabel('Show it as').fill('typescriptreact')
  await page.keyboard.press('Enter')
  await expect(aliases).toContainText('Both names already stand for the same thing')
  await aliases.getByLabel('Show it as').fill('TypeScript')
  await page.keyboard.press('Enter')
  await expect(aliases.getByRole('listitem')).toContainText('TSXTypeScript')
  await expectAccessible(page)
  await button('Undo the alias of TSX').click()
  await expect(aliases).toContainText('You have no aliases yet.')
  await expect(aliases.getByLabel('Name to replace')).toBeFocused()
  await tab('Notifications').click()
  await page.getByRole('switch', { name: 'Weekly Reports' }).click()
  await tab('Privacy').click()
  await page.getByLabel('Profile Visibility').selectOption('private')
  await button('Save Changes').click()
  await expect(page.getByText('Settings updated successfully!')).toBeVisible()
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light')
  await expect(page.getByRole('link', { name: 'Your profile' })).toHaveAttribute('href', `/@${username}`)

  await page.goto('/app/settings?tab=data')
  const [download] = await Promise.all([page.waitForEvent('download'), button('Export Settings').click()])
  expect(download.suggestedFilename()).toBe('stint-settings.json')
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({
    exportDate: expect.stringMatching(/^\d{4}-.*Z$/),
    settings: {
      username,
      timezone: 'Asia/Tokyo',
      idleTimeoutMinutes: 30,
      notifications: { weekly: true },
      privacy: { profileVisibility: 'private' },
    },
  })

  await tab('Security').click()
  await page.getByLabel('Current Password').fill('correct horse')
  await page.getByLabel('New Password', { exact: true }).fill('battery staple')
  await expect(button('Update Password')).toBeDisabled()
  await page.getByLabel('Confirm New Password').fill('battery staple')
  await button('Update Password').click()
  await expect(page.getByText('Password updated successfully!')).toBeVisible()

  await tab('Appearance').click()
  await page.getByLabel('Language').selectOption('de')
  await button('Save Changes').click()
  await expect(page.getByText('Einstellungen gespeichert!')).toBeVisible()

  await tab('Daten & Export').click()
  await button('Konto löschen').click()
  await expect(page.getByRole('alertdialog')).toHaveAccessibleDescription(/Rechnungen und Beiträge/)
  await page.getByRole('alertdialog').getByRole('button', { name: 'Konto löschen' }).click()
  await expect(page.getByText('Konto gelöscht')).toBeVisible()
  await expect(page).toHaveURL('/app/signin')
  expect(await page.evaluate(() => localStorage.getItem('token'))).toBeNull()
})
