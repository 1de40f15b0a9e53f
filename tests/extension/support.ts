import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { compileRules } from '../../extension/src/privacy/rules'

export const START = Date.parse('2026-03-02T10:00:00Z')

export function manualClock() {
  let now = START
  const timers = new Set()
  const earliest = () => [...timers].sort((a, b) => a.at - b.at)[0]
  return {
    now: () => now,
    after(delayMs, run) {
      const timer = { at: now + delayMs, run }
      timers.add(timer)
      return () => timers.delete(timer)
    },
    advance(ms) {
      const end = now + ms
      for (let timer = earliest(); timer?.at <= end; timer = earliest()) {
        timers.delete(timer)
        now = Math.max(now, timer.at)
        timer.run()
      }
      now = end
    },
    /** As after sleep or a correction: the time changes and no timer fires. */
    jump: ms => (now += ms),
    nextTimerInMs: () => earliest().at - now,
  }
}

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'stint-extension-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function filePlace(path, details = {}) {
  return {
    kind: 'file',
    path,
    isOnDisk: false,
    workspaceFolder: '/w/shop',
    languageId: 'typescript',
    ...details,
  }
}

export function entry(details = {}) {
  return {
    timeMs: START,
    kind: 'file',
    path: '/w/shop/src/a.ts',
    project: { root: '/w/shop', name: 'shop', branch: 'main' },
    category: 'coding',
    isWrite: false,
    userAgent: 'stint/1',
    ...details,
  }
}

export function entries(count) {
  return Array.from({ length: count }, (_, index) => entry({ timeMs: START + index * 1000 }))
}

export function rules(settings = {}) {
  return compileRules(settings, '/home/me')
}
