import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CommitEntry } from '../../extension/src/commits/entry'
import { Entry } from '../../extension/src/delivery/entry'
import { DiskQueue } from '../../extension/src/delivery/queue'
import { manualClock, scratchFolder } from './support'

// Queues in these forms exist on users' disks. Never edit the texts to make the test pass.
const HEARTBEATS =
  '[{"timeMs":1772445600000,"kind":"file","path":"/w/shop/a.ts","project":{"root":"/w/shop","name":"shop","branch":"main"},"workspaceFolder":"/w","category":"coding","isWrite":true,"userAgent":"stint/0.2.0"},' +
  '{"timeMs":1772445660000,"kind":"terminal","path":"/w","category":"building","isWrite":false,"userAgent":"stint/0.2.0"}]'
const COMMITS =
  '[{"hash":"aaaaaa2","timeMs":1772445600000,"subject":"Zoom in","replaces":["aaaaaa1"],"project":{"root":"/w/shop","name":"shop","branch":"main"},"workspaceFolder":"/w","paths":["/w/shop/a.ts"],"withheld":{"project":false,"branch":true,"subject":true}},' +
  '{"hash":"bbbbbb1","timeMs":1772445660000,"subject":"","replaces":[],"project":{"root":"/w/shop","name":"shop"},"paths":[]}]'

test.each([
  ['heartbeats', Entry, HEARTBEATS],
  ['commits', CommitEntry, COMMITS],
])('opens the %s that version 0.2.0 queued', async (_name, schema, text) => {
  const folder = scratchFolder()
  writeFileSync(join(folder, '000000000000001-00000000-0000-4000-8000-000000000000-2.v1.json'), text)
  const queue = new DiskQueue(folder, manualClock(), expect.unreachable, schema)
  expect((await queue.batches().next()).value.entries).toEqual(JSON.parse(text))
})
