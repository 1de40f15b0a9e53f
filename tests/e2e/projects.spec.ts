import { expect, expectAccessible, figure, minutesAgo, signIn, test } from './support/fixtures'

// Were it ever parsed as HTML, even off the page, the browser would ask for this picture.
const MARKUP = '<img src=/parsed.png>'

test('follows work live, draws it three ways, and describes and deletes a project', async ({
  page,
  server,
  account,
}) => {
  const { time: now } = minutesAgo(0)
  const beat = (seconds, fields) => minutesAgo(0, { time: now - seconds, branch: 'main', ...fields })
  const requests = []
  page.on('request', request => requests.push(request.url()))
  const card = name => page.getByRole('article', { name, exact: true })
  const press = name => page.getByRole('button', { name, exact: true }).click()

  await test.step('a new account gets the set-up steps, and then its work', async () => {
    await signIn(page, account)
    await page.goto('/projects')
    await expect(page.getByRole('heading', { name: 'No projects yet' })).toBeVisible()
    await expect(page.getByRole('region', { name: 'Real-time connection' })).toContainText('Connected')

    const other = { project: MARKUP, entity: `${'深い/'.repeat(60)}a.py`, language: 'Python' }
    await server.send(account.apiKey, [beat(7200, other), beat(6480), beat(6300)])
    await server.send(account.apiKey, [
      beat(200, { branch: 'ACME-7' }),
      beat(15, { branch: 'fix/BUG-8', line_additions: 4 }),
    ])
    const banner = page.getByRole('region', { name: 'Live session' })
    await expect(banner).toHaveText(/shop BUG-8.*cart\.ts.*3m 05s/)
    await expect(card('shop')).toContainText(/No description provided.*6m 05s.*Sessions1.*Lines4/)

    const raw = page.getByRole('region', { name: 'Latest update', includeHidden: true })
    await expect(raw).toBeHidden()
    await page.getByText('Debug panel').click()
    await expect(raw).toContainText('"linesChanged": 4')
  })

  await test.step('the time format applies, and is remembered', async () => {
    await expect(figure(page, 'Total Coding Time')).toHaveText('18m 05s')
    await press('Hours Only')
    await expect(figure(page, 'Total Coding Time')).toHaveText('0.3h')
    await expect(page.getByRole('region', { name: 'Top Languages' })).toContainText('0.2h (12m)')
    await press('Simple Time')
    await expect(card('shop').locator('data').first()).toHaveText('6m')
    await expectAccessible(page)
    await page.reload()
    await expect(figure(page, 'Total Coding Time')).toHaveText('18m')
  })

  await test.step('the figures follow the range', async () => {
    await page.goto('/app/projects?start=2020-01-01&end=2020-01-31')
    await expect(figure(page, 'Total Coding Time')).toHaveText('0m')
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Project Analytics')
    await expect(card('shop').getByRole('link')).toHaveAttribute('href', /\?start=2020-01-01&end=2020-01-31$/)
    await press('30 Days')
  })

  await test.step('a name stays text in every chart', async () => {
    const tooltip = page.locator('.chart-tooltip')
    // A chart that is drawn again drops its tooltip, so the pointer may have to return.
    const expectTooltipOn = shape =>
      expect(async () => {
        await page.locator(shape).first().hover()
        await expect(tooltip).toHaveText(`${MARKUP}12m`, { timeout: 500 })
      }).toPass()
    await expectTooltipOn('.apexcharts-bar-area')
    await press('Pie')
    await expectTooltipOn('.apexcharts-pie-area')

    await press('Line')
    await expect(page.locator('.apexcharts-line')).toHaveCount(2)
    const { x, y, width, height } = await page.locator('.apexcharts-line').first().boundingBox()
    // Two hours ago is today or yesterday: the last point or the one before.
    let turn = 0
    await expect(async () => {
      await page.mouse.move(x + width - 6 - (turn++ % 2) * (width / 29), y + height / 2)
      await expect(tooltip).toContainText(MARKUP, { timeout: 500 })
    }).toPass()
    expect(requests.filter(url => url.includes('parsed.png'))).toEqual([])
  })

  await test.step('a project has a page of its own', async () => {
    await card('shop').getByRole('link').click()
    await expect(figure(page, 'Coding Time')).toHaveText('6m')
    await expect(page.getByRole('region', { name: 'Files' })).toContainText(/src\/cart\.ts.*6m/)
    await expect(page.getByRole('region', { name: 'Branches' })).toContainText(/main.*3m/)
    await expect(page.getByRole('region', { name: 'Tickets' })).toContainText(/ACME-7.*3m/)
    await expect(page.getByRole('region', { name: 'Recent Sessions' })).toContainText(/shop\/src3m/)

    await press('Edit description')
    await page.getByLabel('Description').fill('x'.repeat(501))
    await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled()
    await page.getByLabel('Description').fill('Sells <b>books</b>')
    await press('Save')
    await expect(page.getByRole('button', { name: 'Edit description' })).toBeFocused()
    await page.getByRole('switch', { name: 'Show on profile' }).click()
    await expect(page.getByRole('switch', { name: 'Show on profile' })).toBeChecked()
    await press('Pink')
    await expect(page.getByRole('button', { name: 'Pink' })).toHaveAttribute('aria-pressed', 'true')
    await expectAccessible(page)
    await page.getByRole('link', { name: 'All Projects' }).click()
    await expect(card('shop')).toContainText(/Public.*Sells <b>books<\/b>/)
  })

  await test.step('deleting one leaves the other’s time', async () => {
    const address = await card(MARKUP).getByRole('link').getAttribute('href')
    await card(MARKUP).getByRole('button').click()
    const question = page.getByRole('alertdialog', { name: 'Are you sure you want to delete this project?' })
    await expect(question).toContainText(/for good.*heartbeats? will be erased/)
    await expectAccessible(page)
    await question.getByRole('button', { name: 'Delete' }).click()
    await expect(page.getByRole('article')).toHaveCount(1)
    await expect(page.getByRole('main')).toBeFocused()
    await expect(figure(page, 'Total Coding Time')).toHaveText('6m')
    await page.goto(address)
    await expect(page.getByRole('heading', { name: 'Project not found' })).toBeVisible()
  })

  await test.step('a failure to load offers a way on', async () => {
    await page.route('**/api/v1/projects?*', route => route.abort())
    await page.getByRole('link', { name: 'All Projects' }).click()
    await expect(page.getByRole('alert')).toHaveText(/Failed to load projects.*Go to Sign In/)
    await page.unrouteAll()
    await press('Try Again')
    await expect(card('shop')).toBeVisible()
  })

  await test.step('a session that is under way gives no count and no average yet', async () => {
    await server.send(account.apiKey, [beat(100, { project: 'blog' })])
    await page.goto('/app/projects')
    await expect(card('blog')).toContainText('Sessions–')
    await card('blog').getByRole('link').click()
    for (const name of ['Coding Sessions', 'Avg Session'])
      await expect(page.getByRole('group', { name })).toHaveText(`${name}–A session counts once it has ended`)
  })
})

test('time added by hand is named in the user’s language', async ({ page, server, account }) => {
  const [start, end] = [minutesAgo(300), minutesAgo(240)]
  await server.send(account.apiKey, [end, minutesAgo(238)])
  const instant = ({ time }) => new Date(time * 1000).toISOString()
  const added = { kind: 'add', project: 'shop', start: instant(start), end: instant(end) }
  await server.call('POST', '/corrections', account.token, added)
  await server.call('PUT', '/user/settings', account.token, { language: 'de' })
  await signIn(page, account)
  await page.goto('/app/projects')
  await page.getByRole('link', { name: 'shop', exact: true }).click()
  await expect(page.getByRole('region', { name: 'Dateien' })).toContainText('Von Hand nachgetragen')
  await expect(page.getByRole('main')).not.toContainText('Added by hand')
})

test('long names stay apart on a phone, and take other capitals', async ({ page, server, account }) => {
  const names = ['frontend', 'backend'].map(end => `customer-self-service-portal-for-europe-${end}`)
  await server.send(
    account.apiKey,
    [...names, ...names].map((project, index) => minutesAgo(9 - index, { project })),
  )
  await page.setViewportSize({ width: 360, height: 740 })
  await signIn(page, account)
  await page.goto('/app/projects')
  await expect(page.getByRole('link', { name: names[0] }).locator('[data-cut]')).toHaveAttribute(
    'data-cut',
    /^cust.*….*frontend$/,
  )
  await expect(page.locator('.apexcharts-yaxis-label tspan')).toHaveText([/….*ntend$/, /….*ckend$/])
  await expectAccessible(page)

  await page.getByRole('link', { name: names[1] }).click()
  await page.getByRole('button', { name: 'Rename or merge' }).click()
  await page.getByLabel('New name').fill(names[1].toUpperCase())
  await expect(page.getByText('Only its capitals change')).toBeVisible()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('link', { name: names[1].toUpperCase(), exact: true })).toBeVisible()
})
