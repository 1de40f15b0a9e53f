import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { answerPrompt, openFile, runCommand, startCodeServer } from './support/code-server'
import { expect, signIn, test } from './support/fixtures'

const VSIX = fileURLToPath(new URL('../../dist/extension/stint.vsix', import.meta.url))
const UNKNOWN_TOKEN = '00000000-0000-4000-8000-000000000000'
const BEFORE_CONNECTING = 'price = 40\ntax = 2\n'
const WHILE_CONNECTED = 'total = price + tax\nshown = total'
const KEY_DELAY_MS = 100

test.describe.configure({ timeout: 240_000 })

let home, project, codeServer

test.beforeAll(async () => {
  test.setTimeout(120_000)
  home = mkdtempSync(join(tmpdir(), 'stint-code-server-'))
  project = join(home, 'shop')
  mkdirSync(project)
  writeFileSync(join(project, 'cart.py'), '')
  writeFileSync(join(project, '.wakatime'), '[settings]\nhide_file_names = *.env\n')
  execFileSync('git', ['init', '--quiet'], { cwd: project })
  codeServer = await startCodeServer({ home, vsix: VSIX, settings: { 'stint.sendCommits': true } })
})

test.afterAll(async () => {
  await codeServer?.stop()
  rmSync(home, { recursive: true, force: true, maxRetries: 5 })
})

test('typing in the editor appears on the dashboard', async ({ page, browser, baseURL, server, account }) => {
  // A context of its own, so that the editor keeps the focus while the dashboard is open.
  const editor = await browser.newPage()
  const statusBar = editor.locator('[id="stint.stint.status"]')
  await editor.goto(codeServer.folderUrl(project))
  await expect(statusBar).toContainText('Connect Stint', { timeout: 90_000 })

  const openedMs = Date.now()
  const text = await openFile(editor, 'cart.py')
  await editor.keyboard.type(BEFORE_CONNECTING, { delay: KEY_DELAY_MS })
  const firstTypedMs = Date.now()
  await expect(statusBar).toContainText('queued')

  await runCommand(editor, 'Stint: Connect')
  await answerPrompt(editor, 'server address', `${baseURL}/app/dashboard`)
  await answerPrompt(editor, 'API token', UNKNOWN_TOKEN)
  await expect(editor.locator('.quick-input-message')).toContainText('refused the API token')
  await answerPrompt(editor, 'API token', account.apiKey)
  await expect(statusBar).toContainText('Check Stint settings')
  await expect(editor.locator('.notifications-toasts')).toContainText('The pattern "*.env" cannot be used')
  writeFileSync(join(project, '.wakatime'), '[settings]\nhide_file_names = \\.env$\n')
  await runCommand(editor, 'Stint: Send Queued Activity Now')
  await expect(statusBar).toHaveText(/\dm$/)
  await expect(editor.locator('.notifications-toasts')).toContainText('Stint hides file names and')

  await signIn(page, account)
  await page.goto('/app/dashboard')
  const figure = name => page.getByRole('group', { name }).locator('data').first()
  const expectFigure = (name, value) =>
    expect(figure(name)).toHaveAttribute('value', String(value), { timeout: 30_000 })
  await expectFigure('Characters', BEFORE_CONNECTING.length)

  // A program's rewrite of the open file is not typing.
  await text.click()
  await editor.keyboard.press('ControlOrMeta+s')
  await expect(editor.locator('.tab.dirty')).toHaveCount(0)
  writeFileSync(join(project, 'cart.py'), `${BEFORE_CONNECTING}generated = 1\n`)
  await expect(text).toContainText('generated')

  await editor.keyboard.press('ControlOrMeta+End')
  const lastTypingMs = Date.now()
  await editor.keyboard.type(WHILE_CONNECTED, { delay: KEY_DELAY_MS })

  // The dashboard is not reloaded: all of this arrives live.
  await expectFigure('Characters', BEFORE_CONNECTING.length + WHILE_CONNECTED.length)
  await expectFigure('Lines Changed', 3)
  const live = page.getByRole('region', { name: 'Live session' })
  await expect(live).toContainText('cart.py')
  await expect(live).toContainText('Python')
  await expect(page.getByRole('region', { name: 'Top Languages' })).toContainText('Python')

  // Both bounds come from the clock, so a slow machine moves them with the total.
  const totalMs = Number(await figure('Total Coding').getAttribute('value'))
  expect(totalMs).toBeGreaterThan(lastTypingMs - firstTypedMs)
  expect(totalMs).toBeLessThan(Date.now() - openedMs)

  execFileSync('git', ['add', '.'], { cwd: project })
  const identity = ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com']
  execFileSync('git', [...identity, 'commit', '--quiet', '-m', 'Add the tax'], { cwd: project })
  await runCommand(editor, 'Stint: Send Queued Activity Now')
  await expect
    .poll(async () => (await server.call('GET', '/commits', account.token)).data, { timeout: 30_000 })
    .toMatchObject([{ project: 'shop', subject: 'Add the tax' }])
  await editor.close()
})
