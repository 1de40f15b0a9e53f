import { expect, test } from 'vitest'
import { describeStatus } from '../../extension/src/status'

test.each([
  [{ state: 'online', secondsToday: 0 }, '0m', 'stint.openDashboard'],
  [{ state: 'online', secondsToday: 59 }, '<1m', 'stint.openDashboard'],
  [{ state: 'online', secondsToday: 11_279 }, '3h 07m', 'stint.openDashboard'],
  [{ state: 'disconnected' }, 'Connect Stint', 'stint.connect'],
  [{ state: 'offline', queued: 1200 }, 'Stint offline · 1,200 queued', 'stint.sendNow'],
  [{ state: 'refused', queued: 2 }, 'Stint token refused · 2 queued', 'stint.connect'],
])('%j reads "%s"', (status, text, command) => {
  const view = describeStatus({ queued: 0, ...status }, false)
  expect([view.text.replace(/^\S+ /, ''), view.command]).toEqual([text, command])
})

test('a pause outranks every other state, and a click ends it', () => {
  expect(describeStatus({ state: 'refused', queued: 2 }, true).command).toBe('stint.resume')
})
