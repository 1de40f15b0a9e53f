import { defineConfig } from 'vitest/config'
import { isSwitchedOn } from './tests/support/services'

function project(name, include, options = {}) {
  return { test: { name, include, testTimeout: 60_000, hookTimeout: 60_000, ...options } }
}

// A worker imports the app once, not once a file. So these files must not use `vi.mock`, and must undo a spy on a global.
const SHARED_MODULES = { isolate: false }

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('unit', ['tests/{unit,extension,stores}/**/*.test.ts']),
      project('sqlite', ['tests/server/**/*.test.ts'], SHARED_MODULES),
      isSwitchedOn('postgres') &&
        project('postgres', ['tests/server/**/*.test.ts'], {
          ...SHARED_MODULES,
          globalSetup: 'tests/support/postgres.ts',
        }),
      isSwitchedOn('mailpit') &&
        project('mail', ['tests/mail/**/*.test.ts'], { globalSetup: 'tests/support/mailpit-setup.ts' }),
      isSwitchedOn('registry') && project('package', ['tests/package/**/*.test.ts']),
    ].filter(Boolean),
  },
})
