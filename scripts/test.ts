import { existsSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { npm } from './bootstrap.mjs'
import { findBrowser } from './browser'

if (!findBrowser() && !existsSync(chromium.executablePath())) {
  console.log('No Chromium found, so Playwright will install its own…')
  npm(['exec', '--', 'playwright', 'install', 'chromium'])
}

// Types come first: they generate declarations that the linter reads.
npm(['run', 'types'])
npm(['run', 'lint'])
npm(['exec', '--', 'vitest', 'run'])
npm(['exec', '--', 'playwright', 'test'])
