import { CLAUDE, CODEX } from '../support/agents'
import { expect, expectAccessible, figure, signIn, test } from './support/fixtures'

// The account is in UTC. Times on the page must not follow the browser.
test.use({ timezoneId: 'Asia/Tokyo' })

const dateOf = daysAgo => new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10)

/** A heartbeat every ten minutes, for so many minutes. */
const work = (date, from, minutes, project) =>
  Array.from({ length: minutes / 10 + 1 }, (_, step) => ({
    entity: `src/${project}.ts`,
    project,
    branch: 'main',
    time: Date.parse(`${date}T${from}Z`) / 1000 + step * 600,
  }))

test('inspects a day, corrects it, and takes it back', async ({ page, server, account }) => {
  const [date, longDate] = [dateOf(2), dateOf(4)]
  await server.send(account.apiKey, [
    ...work(date, '09:00', 60, 'shop'),
    ...work(date, '11:00', 30, 'shop'),
    ...work(date, '13:00', 40, 'blog'),
    ...work(longDate, '01:00', 540, 'agent'),
    ...work(longDate, '12:00', 600, 'agent'),
  ])
  const dialog = page.getByRole('dialog')
  const selection = page.getByRole('region', { name: 'Selection' })
  const effect = dialog.getByRole('status', { name: 'Effect' })
  const lane = name => page.getByRole('group', { name, exact: true })
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).first().click()
  const total = figure(page, 'Total')

  await test.step('a chart leads to the day, by keyboard too', async () => {
    await signIn(page, account)
    await page.goto('/app/dashboard')
    await page.locator('.apexcharts-bar-area[j="25"]').first().click()
    await expect(page).toHaveURL(`/app/timeline?date=${longDate}`)
    await page.goBack()
    await page.getByRole('link', { name: /Open in the timeline/ }).press('Enter')
    await expect(total).toHaveText('2h 10m')
    await expect(page.getByRole('heading', { name: /Agents/ })).toHaveCount(0)
  })

  await test.step('the keyboard selects a stretch and moves it', async () => {
    const selected = () =>
      Promise.all(
        ['Project', 'Start', 'End'].map(name => selection.getByLabel(name, { exact: true }).inputValue()),
      )
    await lane('shop').getByRole('button').first().focus()
    await page.keyboard.press('Shift+ArrowRight')
    await expect.poll(selected).toEqual(['shop', '09:00:00', '11:30:00'])
    await lane('blog')
      .getByRole('button')
      .click({ modifiers: ['Shift'] })
    await expect.poll(selected).toEqual(['', '09:00:00', '13:40:00'])
    await page.keyboard.press('ArrowUp')
    await page.keyboard.press('Enter')
    await expect(selection.getByLabel('Start')).toHaveValue('11:00:00')
    await expect(selection).toContainText(/30m 00s.*src\/shop\.ts.*main/)
    // The name stands apart from its directory, which is what a narrow screen cuts.
    await expect(selection.getByText('shop.ts', { exact: true })).toBeVisible()
    await expect(selection.getByText('main', { exact: true })).toHaveAttribute('dir', 'auto')
    await press('Move')
    await page.keyboard.type('blog')
    await expect(effect.getByRole('row', { name: /blog/ })).toContainText('+30m')
    await page.keyboard.press('Enter')
    await expect(lane('blog').getByRole('button', { name: /11:00.*Moved/ })).toBeVisible()
  })

  await test.step('time is added over a dragged range, and undone', async () => {
    const { x, y, width } = await lane('shop').getByRole('button').boundingBox()
    await page.mouse.move(x + width / 2, y + 5)
    await page.mouse.down()
    await page.mouse.move(x + width * 1.5, y + 5, { steps: 3 })
    await page.mouse.up()
    await press('Add time')
    await expect(dialog.getByLabel('End')).toHaveValue('10:30:00')
    await dialog.getByLabel('End').fill('09:00')
    await expect(dialog.getByText('The end must be after the start.')).toBeVisible()
    await dialog.getByLabel('End').fill('10:45')
    await dialog.getByLabel('Note').fill('<b>Planning</b>')
    await expect(effect.getByRole('row', { name: /Total/ })).toContainText('+45m')
    await press('Add time', dialog)
    await expect(total).toHaveText('2h 55m')
    await expect(selection).toContainText(/Added.*<b>Planning<\/b>/)
    await expectAccessible(page)

    await press('Undo')
    await expect(effect).toContainText('−45m')
    await press('Undo', dialog)
    await expect(total).toHaveText('2h 10m')
  })

  await test.step('the week shows the day and its corrections, and leads back to a stretch', async () => {
    await press('Week')
    await expect(page.getByRole('region', { name: 'Corrections' })).toContainText(
      'Moved time from shop to blog',
    )
    await expectAccessible(page)
    await page.getByRole('link', { name: /9:00.AM – 10:00.AM · shop 1h 00m/ }).click()
    await expect(selection.getByLabel('End')).toHaveValue('10:00:00')
  })

  await test.step('two projects merge', async () => {
    await press('Rename or merge')
    await dialog.getByLabel('New name').fill('blog')
    await expect(dialog).toContainText('the two become one')
    await press('Rename or merge', dialog)
    await expect(lane('blog').getByRole('button')).toHaveCount(3)
  })

  await test.step('erasing needs a confirmation', async () => {
    await press('List')
    await page.getByRole('button', { name: /blog.*1:00.PM/ }).click()
    await press('Erase for good')
    await expect(effect).toContainText(/−40m.*heartbeats will be erased/)
    await expect(dialog.getByRole('button', { name: 'Erase for good' })).toBeDisabled()
    await expectAccessible(page)
    await dialog.getByRole('switch').click()
    await dialog.getByLabel('Start').fill('12:55')
    await expect(dialog.getByRole('switch')).not.toBeChecked()
    await expect(effect).toContainText(/What is erased: .*1:00.PM – 1:40.PM/)
    await dialog.getByRole('switch').click()
    await press('Erase for good', dialog)
    await expect(total).toHaveText('1h 30m')
  })

  await test.step('a suspect session is kept, and another removed', async () => {
    await page.goto(`/app/timeline?date=${longDate}&at=${longDate}T12:00:00.000Z`)
    await expect(selection.getByLabel('End')).toHaveValue('22:00:00')
    await press('Remove 10h 00m')
    await expect(effect).toContainText('−10h 00m')
    await press('Remove', dialog)
    await expect(total).toHaveText('9h 00m')
    await press('Keep')
    await expect(page.getByText('ran without a break')).toHaveCount(0)
  })

  await test.step('a selection crosses midnight, and a removed stretch offers an erasure', async () => {
    await press('Select times')
    await selection.getByLabel('Last day').fill(date)
    await selection.getByLabel('End').fill('09:30')
    await press('Remove', selection)
    await expect(effect.getByRole('row', { name: /Total/ })).toContainText('−9h 30m')
    await press('Cancel', dialog)

    await lane('Removed').getByRole('button').click()
    await press('Erase for good', dialog)
    await expect(effect).toContainText(/10h 00m of recorded work that is removed.*1 correction leaves/)
    await press('Cancel', dialog)
  })

  await test.step('a removal is marked on its day, and undone from there', async () => {
    await lane('Removed')
      .getByRole('button', { name: /All projects · 12:00.PM – 10:00.PM/ })
      .press('Enter')
    await expect(effect).toContainText('+10h 00m')
    await press('Undo', dialog)
    await expect(total).toHaveText('19h 00m')
    await expect(lane('Removed')).toHaveCount(0)
  })

  await test.step('the history is paged, and steps back from a page that an undo has emptied', async () => {
    const history = page.getByRole('region', { name: 'Corrections' })
    await expect(history).toContainText('No time of this day was moved')
    await press('All days')
    for (let name = 0; name < 9; name++)
      await server.call('POST', '/corrections', account.token, {
        kind: 'merge',
        from: `p${name}`,
        into: 'blog',
      })
    await expect(history.getByRole('status')).toHaveText('1 / 2')
    await history.getByRole('button', { name: 'Older corrections' }).press('Enter')
    await expect(history.getByRole('listitem')).toHaveText([/Moved time from shop to blog/])
    await expect(history.getByRole('button', { name: 'Older corrections' })).toBeFocused()
    await press('Undo', history)
    await press('Undo', dialog)
    await expect(history.getByRole('listitem')).toHaveCount(10)
    await expect(history.getByRole('status')).toHaveCount(0)
  })
})

test("agents' lanes lie under yours, and one session is inspected and corrected", async ({
  page,
  server,
  account,
}) => {
  const date = dateOf(2)
  const ofAgent = (ai_session, user_agent, heartbeats) =>
    heartbeats.map(each => ({
      ...each,
      ai_session,
      user_agent,
      category: 'ai coding',
      ai_input_tokens: 1000,
    }))
  const crowd = Array.from({ length: 30 }, (_, n) =>
    ofAgent(`c${n}`, CLAUDE, work(date, `08:${10 + n}`, 60, 'acme')),
  )
  await server.send(account.apiKey, [
    ...crowd.flat(),
    ...ofAgent('<late>', CODEX, work(date, '11:00', 20, 'api')),
  ])
  const dialog = page.getByRole('dialog')
  const selection = page.getByRole('region', { name: 'Selection' })
  const heading = page.getByRole('heading', { name: /Agents/ })
  const lanes = page.getByRole('group', { name: "Agents' time" }).getByRole('group')
  const codex = lanes.and(page.getByLabel(/^Codex/))
  const press = (name, within) => within.getByRole('button', { name, exact: true }).click()

  await test.step('a link brings its session into view, on a day with only agents', async () => {
    await signIn(page, account)
    await page.setViewportSize({ width: 1280, height: 500 })
    await page.goto(`/app/timeline?date=${date}&agent=%3Clate%3E`)
    await expect(heading).toHaveText(/30h 20m\s*31 sessions/)
    await expect(page.getByText('Their time is not added to yours.')).toBeVisible()
    await expect(figure(page, 'Total')).toHaveText('0m')
    await expect(codex).toHaveAttribute('aria-current', 'true')
    await expect(codex).toBeInViewport()
    await expect(selection).toContainText(/<late>.*20m 00s.*3,000.*Estimated costUnpriced.*api\.ts/)
    await expect(lanes).toHaveCount(9)
    await page.getByRole('button', { name: 'Show all' }).click()
    await expect(lanes).toHaveCount(31)
    await page.getByRole('button', { name: 'Show only the longest' }).click()
  })

  await test.step('new work and a prompt appear live', async () => {
    const asked = work(date, '11:40', 0, 'api').map(each => ({ ...each, ai_prompt_length: 40 }))
    await server.send(account.apiKey, [
      ...work(date, '09:00', 60, 'shop'),
      ...ofAgent('<late>', CODEX, asked),
    ])
    await expect(figure(page, 'Total')).toHaveText('1h 00m')
    await expect(codex.getByTitle(/Prompt · 11:40/)).toBeVisible()
    await expectAccessible(page)
  })

  await test.step("the keyboard reaches an agent's stretch, and removes it from that session alone", async () => {
    await page.getByRole('group', { name: 'shop', exact: true }).getByRole('button').focus()
    await page.keyboard.press('ArrowDown')
    await page.keyboard.press('Enter')
    await expect(selection).toContainText(/Agent session c0.*Estimated cost\$\d/)
    await press('Remove', selection)
    await expect(dialog).toContainText('Your time does not change.')
    await expect(dialog.getByRole('table', { name: "Agents' time" })).toContainText('−1h 00m')
    await press('Remove', dialog)
    await expect(heading).toContainText('29h 20m')
    await expect(lanes.getByRole('button', { name: /Removed/ })).toBeVisible()
    await expect(page.getByRole('region', { name: 'Corrections' })).toContainText('Agent session c0')
  })

  await test.step("erasing says that the agents' heartbeats go too", async () => {
    await press('List', page)
    await page.getByRole('button', { name: 'Select times' }).click()
    await press('Erase for good', selection)
    await expect(dialog.getByRole('table', { name: 'Your time' })).toContainText('−1h 00m')
    await expect(dialog.getByRole('table', { name: "Agents' time" })).toContainText('acme')
    await expect(dialog).toContainText("Your agents' heartbeats in this stretch are erased too")
    await expectAccessible(page)
  })
})
