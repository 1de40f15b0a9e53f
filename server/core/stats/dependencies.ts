import { sql } from 'kysely'
import { addTo } from '../../time/rule/measure'
import type { DayRange } from './range'
import { selectedTotals, type Selection } from './selection'
import { type BlockRead, readInBlocks } from './settled-blocks'

type TimeByName = Map<string, number>

const DEPENDENCIES: BlockRead<TimeByName> = {
  name: 'dependencies',
  read: readPart,
  bytesOf: part => 300 + part.size * 150,
}

/** Time in files that import each library. A file can import many, so these do not sum to the total. */
export async function readDependencies(selection: Selection, range: DayRange): Promise<TimeByName> {
  const times: TimeByName = new Map()
  for (const part of await readInBlocks(selection, range, DEPENDENCIES))
    part.forEach((ms, name) => addTo(times, name, ms))
  return times
}

async function readPart(selection: Selection, range: DayRange): Promise<TimeByName> {
  const { rows } = await sql<{ dependencies: string; duration_ms: number }>`
    select c.dependencies, sum(t.duration_ms) as duration_ms
    ${selectedTotals(selection, range)} and c.dependencies is not null
    group by c.dependencies`.execute(selection.tx)
  const times: TimeByName = new Map()
  for (const row of rows) {
    for (const name of new Set(JSON.parse(row.dependencies) as string[])) addTo(times, name, row.duration_ms)
  }
  return times
}
