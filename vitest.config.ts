import { defineConfig } from 'vitest/config'
import { isSwitchedOn } from './tests/support/services'

const DEFAULTS = {
  // Files share a worker's modules, because importing the app costs more than most files' tests.
  isolate: false,
  // Each test builds a server, which would otherwise outlive two collections and be copied in both.
  execArgv: ['--min-semi-space-size=128', '--max-semi-space-size=128'],
  restoreMocks: true,
  testTimeout: 60_000,
  hookTimeout: 60_000,
}

// `vi.mock` cannot replace a module that an earlier file has loaded.
const MOCKING = ['tests/unit/outside-requests.test.ts']

// These vary the cases or the files of other tests, whose queries they share. On SQLite they all run.
const SQLITE_ONLY = [
  'accounts/access',
  'commits/senders',
  'imports/{encoding,server,source-settings}',
  'invoices/pdf',
  'site/site',
  'time/cases',
  'wakatime/cli',
].map(name => `tests/server/${name}.test.ts`)

function project(name, include, options = {}) {
  return { test: { name, include, ...DEFAULTS, ...options } }
}

export default defineConfig({
  test: {
    maxWorkers: '100%',
    globalSetup: 'tests/support/build-server.ts',
    projects: [
      project('unit', ['tests/{unit,extension}/**/*.test.ts'], { exclude: MOCKING }),
      project('mocking', MOCKING, { isolate: true }),
      // Apart from `unit`, because these tests reset the modules and set a browser's globals.
      project('stores', ['tests/stores/**/*.test.ts']),
      project('sqlite', ['tests/server/**/*.test.ts']),
      isSwitchedOn('postgres') &&
        project('postgres', ['tests/server/**/*.test.ts'], {
          exclude: SQLITE_ONLY,
          globalSetup: 'tests/support/postgres.ts',
        }),
      isSwitchedOn('mailpit') &&
        project('mail', ['tests/mail/**/*.test.ts'], { globalSetup: 'tests/support/mailpit-setup.ts' }),
      isSwitchedOn('registry') && project('package', ['tests/package/**/*.test.ts']),
    ].filter(Boolean),
  },
})
