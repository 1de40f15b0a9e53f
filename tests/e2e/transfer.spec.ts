import { expect, expectAccessible, figure, signIn, test, uniqueName } from './support/fixtures'

const START = Date.parse('2025-06-02T09:00:00Z') / 1000
const heartbeat = minutes => ({
  entity: '/w/shop/a.ts',
  type: 'file',
  project: 'shop',
  time: START + minutes * 60,
})

// The gaps are 10 and 20 minutes: 30 in all under the source's timeout, but 10 under the usual one.
const DUMP = {
  user: { timezone: 'Asia/Tokyo', timeout: 25 },
  days: [
    {
      date: '2025-06-02',
      grand_total: { total_seconds: 1800 },
      heartbeats: [...[0, 10, 10, 30].map(heartbeat), { entity: 'no time' }],
    },
  ],
}

async function chooseFile(page, file) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose File' }).click(),
  ])
  await chooser.setFiles(file)
}

async function seeTotal(page) {
  await page.getByRole('link', { name: 'See Your History' }).click()
  await expect(figure(page, 'Total Coding Time')).toHaveAttribute('value', String(30 * 60_000))
}

test('history moves in from a file, out as an export, and into another account', async ({
  page,
  server,
  account,
}) => {
  await signIn(page, account)
  await page.goto('/app/connect')
  await page.getByRole('link', { name: 'Import your history' }).click()
  await expect(page.getByText('Your profile is public, so imported time')).toBeVisible()
  await page.getByRole('switch', { name: 'Public profile' }).click()
  await expect(page.getByText('imported time shows only to you and to teams')).toBeVisible()

  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer()
    dragged.items.add(new File(['Dear diary'], 'notes.txt'))
    return dragged
  })
  await page.getByText('Drop an export here').dispatchEvent('drop', { dataTransfer })
  await expect(
    page.getByRole('article', { name: 'notes.txt' }).getByText('Failed', { exact: true }),
  ).toBeVisible()

  const useless = { ...DUMP, days: [{ date: '2025-06-02', heartbeats: [{ entity: 'no time' }] }] }
  await chooseFile(page, {
    name: 'none.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(useless)),
  })
  await expect(page.getByRole('article', { name: 'none.json' })).toContainText('No Time Imported')

  await chooseFile(page, {
    name: 'wakatime.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(DUMP)),
  })
  const report = page.getByRole('article', { name: 'wakatime.json' })
  await expect(report).toContainText('Stored')
  await page.reload()
  await expect(report).toContainText(/Imported.*Stored3Duplicates1Rejected1.*2025-06-02, item 5/)
  await expect(report).toContainText('25 minutes instead of 15 minutes')
  await expect(report.getByRole('table')).toContainText(/Total30m10m−20m.*idle timeout.*−20m.*Jun 2025/)
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Adopt Settings' }).click()
  await expect(page.getByText('Settings adopted')).toBeVisible()
  await expect(report.getByRole('table')).toContainText('Total30m30mSame')
  await seeTotal(page)

  await page.goBack()
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export All Data' }).click(),
  ])
  const exported = await download.path()

  await signIn(page, await server.signUp(uniqueName()))
  await page.goto('/app/settings?tab=data')
  await chooseFile(page, exported)
  // An empty account takes the export's settings by itself: the private profile, the zone and the timeout.
  await expect(page.getByRole('switch', { name: 'Public profile' })).not.toBeChecked()
  await expect(page.getByText('Your profile was made private')).toBeVisible()
  await seeTotal(page)
})

test('a file is read in the chosen encoding, and the report names it', async ({ page, account }) => {
  const csv = (name, start) => ({
    name,
    mimeType: 'text/csv',
    buffer: Buffer.from(`entity,project,time\na,P\xf8ehled,${start}\na,P\xf8ehled,${start + 60}\n`, 'latin1'),
  })
  await signIn(page, account)
  await page.goto('/app/settings?tab=data')
  await chooseFile(page, csv('detected.csv', START))
  await expect(page.getByRole('article', { name: 'detected.csv' })).toContainText(
    /Read as windows-1252.*Imported.*rename the project/,
  )

  await page.getByLabel('Text encoding').selectOption('Central European (Windows-1250)')
  await chooseFile(page, csv('chosen.csv', START + 3600))
  await expect(page.getByRole('article', { name: 'chosen.csv' })).toContainText(
    /Read as windows-1250.*Imported/,
  )
  await page.getByRole('link', { name: 'See Your History' }).click()
  await expect(page.getByText('Přehled').first()).toBeVisible()
})
