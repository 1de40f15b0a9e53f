import { readFileSync } from 'node:fs'
import { expect, expectAccessible, signIn, test } from './support/fixtures'

const YEAR = new Date().getFullYear() - 1
const PROJECT = '店舗 متجر'

function tenMinutesOn(day, project, language) {
  const time = Date.UTC(YEAR, 5, day, 12) / 1000
  return [time, time + 600].map(each => ({ entity: 'src/cart.ts', project, language, time: each }))
}

test('a year is saved as a picture, shared by a link and revoked', async ({
  page,
  browser,
  server,
  account,
}) => {
  const days = Array.from({ length: 14 }, (_, index) =>
    index < 7 ? tenMinutesOn(index + 1, 'secret', 'Python') : tenMinutesOn(index + 1, PROJECT, 'Rust'),
  )
  await server.send(account.apiKey, days.flat())
  await signIn(page, account)
  await page.goto('/app/year')
  await page.getByRole('link', { name: `See ${YEAR}` }).click()
  await expect(page.getByText('of coding, on 14 days')).toBeVisible()
  await expect(page.getByText('Rising: Rust · Falling: Python')).toBeVisible()
  await expect(page.getByRole('main')).not.toContainText('secret')

  await page.getByRole('button', { name: 'Share', exact: true }).click()
  const dialog = page.getByRole('dialog')
  async function savePicture() {
    const download = page.waitForEvent('download')
    await dialog.getByRole('button', { name: 'Save Picture' }).click()
    expect((await download).suggestedFilename()).toBe(`stint-${YEAR}.png`)
    const png = readFileSync(await (await download).path())
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2160])
    const red = await page.evaluate(async base64 => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` })
      await image.decode()
      const context = new OffscreenCanvas(1, 1).getContext('2d')
      context.drawImage(image, 0, 0)
      return context.getImageData(0, 0, 1, 1).data[0]
    }, png.toString('base64'))
    return { height: png.readUInt32BE(20), isDark: red < 128 }
  }
  const plain = await savePicture()
  await dialog.getByRole('checkbox', { name: PROJECT }).check()
  await dialog.getByRole('button', { name: 'Light' }).click()
  const named = await savePicture()
  expect([plain.isDark, named.isDark, named.height > plain.height]).toEqual([true, false, true])

  await dialog.getByRole('button', { name: 'Create Link' }).click()
  const url = await dialog.locator('code').textContent()
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await expectAccessible(page)

  const visitor = await browser.newPage({ locale: 'de' })
  await visitor.goto(url)
  await expect(visitor.getByRole('region', { name: 'Projekte' })).toContainText(PROJECT)
  await expect(visitor.locator('body')).not.toContainText(/secret|cart/)
  await expectAccessible(visitor)

  await page.getByRole('button', { name: 'Revoke' }).click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Revoke' }).click()
  await expect(page.getByText('Link revoked')).toBeVisible()
  await visitor.reload()
  await expect(visitor.getByText('Dieser Link funktioniert nicht')).toBeVisible()
  await visitor.close()
})
