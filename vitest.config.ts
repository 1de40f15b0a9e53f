import { defineConfig } from 'vitest/config'
import { isSwitchedOn } from './tests/support/services'

function project(name, include, options = {}) {
  return { test: { name, include, testTimeout: 60_000, hookTimeout: 60_000, ...options } }
}

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('unit', ['tests/{unit,extension,stores}/**/*.test.ts']),
      project('sqlite', ['tests/server/**/*.test.ts']),
      isSwitchedOn('postgres') &&
        project('postgres', ['tests/server/**/*.test.ts'], { globalSetup: 'tests/support/postgres.ts' }),
      isSwitchedOn('mailpit') &&
        project('mail', ['tests/mail/**/*.test.ts'], { globalSetup: 'tests/support/mailpit-setup.ts' }),
    ].filter(Boolean),
  },
})
