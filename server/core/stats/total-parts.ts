import { type Day, weekdayOf } from '../../../src/shared/time'
import { selectColumns } from '../../platform/db/select-columns'
import { forEachPair } from '../../time/timeline/packing'
import type { DayRange } from './range'
import { selectedTotalsAlone, type Selection } from './selection'
import { type BlockRead, readInBlocks } from './settled-blocks'

export const HOURS_PER_WEEK = 7 * 24

/** The selected totals of some days in a row. */
export interface Part {
  /** The context and the time of each row. */
  ids: number[]
  durations: number[]
  /** The time of each day that has a row. */
  daily: Map<Day, number>
  /** The time in each hour of the week, from Monday's first. */
  weekHours: Float64Array
  lines: number
  aiLines: number
  characters: number
}

const PARTS: BlockRead<Part> = {
  name: 'totals',
  read: readPart,
  bytesOf: part => 4000 + part.ids.length * 16,
}

export function readParts(selection: Selection, range: DayRange): Promise<Part[]> {
  return readInBlocks(selection, range, PARTS)
}

type Row = Record<'id' | 'day' | 'duration' | 'lines' | 'aiLines' | 'characters', number> & {
  /** Pairs of hour and milliseconds. */
  hours: number[]
}

async function readPart(selection: Selection, range: DayRange): Promise<Part> {
  const { id, day, duration, hours, lines, aiLines, characters } = await selectColumns<Row>(
    selection.tx,
    {
      id: 't.context_id',
      day: 't.day',
      duration: 't.duration_ms',
      hours: { json: 't.hours' },
      lines: { sum: 't.lines_changed' },
      aiLines: { sum: 't.ai_lines' },
      characters: { sum: 't.characters_typed' },
    },
    selectedTotalsAlone(selection, range),
  )
  const daily = new Map<Day, number>()
  const weekHours = new Float64Array(HOURS_PER_WEEK)
  day.forEach((each, row) => {
    daily.set(each, (daily.get(each) ?? 0) + (duration[row] ?? 0))
    const midnight = weekdayOf(each) * 24
    forEachPair(hours[row] ?? [], (hour, ms) => {
      weekHours[midnight + hour] = (weekHours[midnight + hour] ?? 0) + ms
    })
  })
  return {
    ids: id,
    durations: duration,
    daily,
    weekHours,
    lines: lines[0] ?? 0,
    aiLines: aiLines[0] ?? 0,
    characters: characters[0] ?? 0,
  }
}
