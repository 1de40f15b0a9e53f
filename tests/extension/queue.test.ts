import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { DiskQueue } from '../../extension/src/delivery/queue'
import { entries, entry, manualClock, scratchFolder } from './support'

const OLD_FILE = '000000000000001-00000000-0000-4000-8000-000000000000-1'

function openQueue(folder = scratchFolder()) {
  const warnings = []
  return { folder, warnings, queue: new DiskQueue(folder, manualClock(), message => warnings.push(message)) }
}

async function drain(queue) {
  const taken = []
  for await (const batch of queue.batches()) {
    taken.push(...batch.entries)
    await batch.settle([])
  }
  return taken
}

// Queues in this form exist on users' disks. Never edit this text to make the test pass.
test('opens a version 1 file', async () => {
  const { folder, queue } = openQueue()
  const text =
    '[{"timeMs":1772445600000,"kind":"file","path":"/w/shop/a.ts","project":{"root":"/w/shop","name":"shop","branch":"main"},"language":"TypeScript","category":"coding","isWrite":true,"position":{"lines":9,"line":2,"column":3},"counts":{"linesAdded":1,"linesRemoved":0,"charactersTyped":5},"hidden":{"file":false,"project":false,"branch":true},"userAgent":"stint/0.1.0"}]'
  writeFileSync(join(folder, `${OLD_FILE}.v1.json`), text)
  expect(await drain(queue)).toEqual(JSON.parse(text))
})

test('a batch that was taken but never settled is there after a restart', async () => {
  const { folder, queue } = openQueue()
  await queue.add(entries(3))
  await queue.batches().next()
  expect(await drain(openQueue(folder).queue)).toEqual(entries(3))
})

test('passes over a half-written file and one from a later version', async () => {
  const { folder, queue } = openQueue()
  const foreign = [`${OLD_FILE}.v1.json.tmp`, `${OLD_FILE}.v2.json`]
  for (const name of foreign) writeFileSync(join(folder, name), '[{"time')
  await queue.add([entry()])
  expect(await drain(queue)).toEqual([entry()])
  expect(readdirSync(folder).sort()).toEqual(foreign)
})

test('sets a damaged file aside, says so, and carries on', async () => {
  const { folder, queue, warnings } = openQueue()
  writeFileSync(join(folder, `${OLD_FILE}.v1.json`), '\0\0\0')
  await queue.add([entry()])
  expect(await drain(queue)).toEqual([entry()])
  expect(readdirSync(folder)).toEqual([`${OLD_FILE}.v1.json.damaged`])
  expect(warnings).toEqual([expect.stringContaining('set aside')])
})

test('windows that write and drain at once lose nothing', async () => {
  const folder = scratchFolder()
  const all = entries(90)
  const windows = [0, 1, 2].map(async window => {
    const { queue } = openQueue(folder)
    const taken = []
    for (const item of all.slice(window * 30, window * 30 + 30)) {
      await queue.add([item])
      taken.push(...(await drain(queue)))
    }
    return taken
  })
  const times = (await Promise.all(windows)).flat().map(item => item.timeMs)
  expect(new Set(times)).toEqual(new Set(all.map(item => item.timeMs)))
  expect(readdirSync(folder)).toEqual([])
})

test('folds the files of a long outage together', async () => {
  const { folder, queue } = openQueue()
  await Promise.all(entries(502).map(item => queue.add([item])))
  await queue.compact()
  expect(readdirSync(folder)).toHaveLength(3)
  expect(await queue.length()).toBe(502)
  expect((await drain(queue)).sort((a, b) => a.timeMs - b.timeMs)).toEqual(entries(502))
})
