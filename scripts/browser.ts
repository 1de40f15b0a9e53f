import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The headless shell comes first, as it needs less of the processor. */
const BROWSER_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
]

/** The Chromium named by STINT_TEST_BROWSER, or one on PATH. Undefined leaves it to Playwright's own. */
export function findBrowser(): string | undefined {
  const chosen = process.env.STINT_TEST_BROWSER
  if (chosen && !existsSync(chosen))
    throw new Error(`STINT_TEST_BROWSER names ${chosen}, which does not exist`)
  const folders = (process.env.PATH ?? '').split(delimiter)
  return chosen || BROWSER_NAMES.flatMap(name => folders.map(folder => join(folder, name))).find(existsSync)
}

/** Keeps the browser from calling its maker's servers. */
export const QUIET_BROWSER_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]
