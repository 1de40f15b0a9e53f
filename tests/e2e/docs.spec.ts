import { expect, expectAccessible, test } from './support/fixtures'

test('a reader searches the FAQ by keyboard, lands in the API docs and copies an example', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.goto('/faq')
  const search = page.getByRole('searchbox', { name: 'Search the docs' })
  const results = page.getByRole('list', { name: 'Search results' }).getByRole('link')

  await search.fill('zzzz')
  await expect(page.getByText('Nothing found for “zzzz”.')).toBeVisible()
  await search.press('Escape')
  await expect(page.getByText('Nothing found')).toBeHidden()
  await search.fill('signing out')
  await expect(results.first()).toContainText('Signing out')
  await expectAccessible(page)
  await search.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL('/api-docs/authentication#signing-out')
  await expect(page.getByRole('heading', { name: 'Signing out' })).toBeInViewport()

  const example = page.locator('.code-frame', { hasText: 'user/signout' })
  await example.getByRole('button', { name: 'Copy' }).click()
  await expect(example.getByRole('button')).toHaveText('Copied')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'curl -X POST "$STINT/api/v1/user/signout" \\\n  -H "Authorization: Bearer $TOKEN"',
  )
  await expectAccessible(page)

  await page
    .getByRole('navigation', { name: 'Documentation' })
    .getByRole('link', { name: 'API keys' })
    .click()
  await expect(page.getByText('Shown only this once.')).toBeVisible()
  await expectAccessible(page)
})

test.describe('on a phone with no script', () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 375, height: 700 } })

  test('the guides can be browsed, and show no control that needs one', async ({ page }) => {
    await page.goto('/faq')
    await page.getByText('Browse the docs').click()
    await page
      .getByRole('navigation', { name: 'Documentation' })
      .getByRole('link', { name: 'What is sent' })
      .click()
    await expect(page.getByRole('cell', { name: 'characters_typed' })).toBeVisible()
    await expect(page.getByRole('searchbox')).toHaveCount(0)
    await expect(page.getByRole('button', { name: 'Copy' })).toHaveCount(0)
  })
})
