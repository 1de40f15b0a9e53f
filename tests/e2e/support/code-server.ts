import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { expect } from '@playwright/test'
import { freePort, requireProgram } from '../../support/services'

// Nothing may open over the editor or add characters that the test did not type.
const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'chat.disableAIFeatures': true,
  'editor.quickSuggestions': { other: 'off', comments: 'off', strings: 'off' },
  'editor.suggestOnTriggerCharacters': false,
  'editor.autoClosingBrackets': 'never',
  'editor.autoClosingQuotes': 'never',
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
}

/** Conda's wrapper script starts whichever Node is first on PATH, so its own is named here. */
function codeServerCommand() {
  const program = requireProgram('code-server')
  const prefix = dirname(dirname(realpathSync(program)))
  const conda = [join(prefix, 'bin/node'), join(prefix, 'share/code-server/out/node/entry.js')]
  return conda.every(path => existsSync(path)) ? conda : [program]
}

/** Starts code-server on loopback with one extension installed and all its state under `home`. */
export async function startCodeServer({ home, vsix, settings = {} }) {
  const userData = join(home, 'user-data')
  mkdirSync(join(userData, 'User'), { recursive: true })
  writeFileSync(join(userData, 'User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }))

  const [program, ...entry] = codeServerCommand()
  const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: '{}' }
  const common = [
    ...entry,
    `--user-data-dir=${userData}`,
    `--extensions-dir=${join(home, 'extensions')}`,
    '--disable-telemetry',
    '--disable-update-check',
  ]
  await promisify(execFile)(program, [...common, '--install-extension', vsix], { env })

  const address = `127.0.0.1:${await freePort()}`
  const serve = [`--bind-addr=${address}`, '--auth=none', '--disable-proxy', '--disable-workspace-trust']
  // Its own process group, so that the extension host and terminals end with it.
  const child = spawn(program, [...common, ...serve], { env, detached: true, stdio: 'ignore' })
  const exited = once(child, 'exit')

  async function stop() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL')
    await exited
  }

  try {
    await expect(() => fetch(`http://${address}/healthz`)).toPass({ timeout: 60_000 })
  } catch (error) {
    await stop()
    throw error
  }
  return { stop, folderUrl: folder => `http://${address}/?folder=${encodeURIComponent(folder)}` }
}

export async function runCommand(page, title) {
  await page.keyboard.press('F1')
  await page.locator('.quick-input-box input').fill(`>${title}`)
  await page.locator('.quick-input-list .label-name').getByText(title, { exact: true }).first().click()
}

export async function answerPrompt(page, title, answer) {
  await expect(page.locator('.quick-input-title')).toContainText(title)
  await page.locator('.quick-input-box input').fill(answer)
  await page.keyboard.press('Enter')
}

/** Opens a file that the explorer shows and puts the cursor in it. */
export async function openFile(page, name) {
  await page.getByRole('treeitem', { name }).click()
  const text = page.locator(`.monaco-editor[data-uri$="${name}"] .view-lines`)
  await text.click()
  return text
}
