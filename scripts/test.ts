import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { chromium } from '@playwright/test'
import concurrently from 'concurrently'
import { npm, ROOT } from './bootstrap.mjs'
import { findBrowser } from './browser'

/** Runs a command on each core, prints how long each took, and ends this process if one failed. */
async function runPhase(...commands: string[]): Promise<void> {
  const { result } = concurrently(
    commands.map(command => ({ command, env: { ASTRO_TELEMETRY_DISABLED: '1' } })),
    { cwd: ROOT, maxProcesses: availableParallelism(), group: true, prefix: 'none', timings: true },
  )
  await result.catch(() => process.exit(1))
}

if (!findBrowser({ isFull: true }) && !existsSync(chromium.executablePath())) {
  console.log('No Chromium found, so Playwright will install its own…')
  npm(['exec', '--', 'playwright', 'install', 'chromium'])
}

// It generates declarations that the linter reads.
npm(['exec', '--', 'astro', 'sync'])
// Vitest starts with the first core that the other checks leave free.
await runPhase('npm run lint', 'npm run types:check', 'npm run layers', 'npm exec -- vitest run')
// Alone, because a browser's waits run out on an overloaded machine.
await runPhase('npm exec -- playwright test')
