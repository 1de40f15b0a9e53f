import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
/** It needs less of the processor, but draws no notifications. */
const HEADLESS_SHELL = 'chromium-headless-shell'

/** The Chromium named by STINT_TEST_BROWSER, or one on PATH. Undefined leaves it to Playwright's own. */
export function findBrowser({ isFull = false } = {}): string | undefined {
  const chosen = process.env.STINT_TEST_BROWSER
  if (chosen && !existsSync(chosen))
    throw new Error(`STINT_TEST_BROWSER names ${chosen}, which does not exist`)
  const folders = (process.env.PATH ?? '').split(delimiter)
  const names = isFull ? FULL_BROWSERS : [HEADLESS_SHELL, ...FULL_BROWSERS]
  return chosen || names.flatMap(name => folders.map(folder => join(folder, name))).find(existsSync)
}

/** Keeps the browser from calling its maker's servers. */
export const QUIET_BROWSER_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]
