import type { WorkBlock } from '../../../src/shared/api/timeline'
import { sum } from '../../../src/shared/sum'
import { MINUTE_MS, toInstant } from '../../../src/shared/time'
import { BLOCK_PROJECTS_MAX } from '../../../src/shared/timeline-limits'
import type { Interval } from '../../time/rule/corrections'
import { addTo } from '../../time/rule/measure'
import type { Piece } from '../../time/timeline/pieces'
import { toShares } from './details'

/** Work with no long pause in it. */
export interface Block extends Interval {
  /** The time of each project. */
  projects: Map<string, number>
}

/** A pause this long ends a block. */
const PAUSE_MS = 5 * MINUTE_MS
/** Runs of one project that follow each other and are each shorter than this are quick switching. */
const QUICK_MS = 20 * MINUTE_MS
/** Anything shorter than this is a detour from the work next to it. */
const DETOUR_MS = 10 * MINUTE_MS
/** A block with this share of one project is that project's, with detours. */
const MAIN_SHARE = 2 / 3

/** A day's blocks, in order. Quick switching between projects becomes one block. */
export async function gatherBlocks(pages: AsyncIterable<Piece[]>): Promise<Block[]> {
  const runs: Block[] = []
  for await (const pieces of pages) {
    for (const { startMs, endMs, names } of pieces) {
      const piece = { startMs, endMs, projects: new Map([[names.project, endMs - startMs]]) }
      append(runs, piece, last => last.projects.has(names.project))
    }
  }
  // A block grows as it is joined, so the quick runs are noted first.
  const quick = new Set(runs.filter(run => lengthOf(run) < QUICK_MS))
  const switching = join(runs, (a, b) => quick.has(a) && quick.has(b))
  return join(
    switching,
    (a, b) => Math.min(lengthOf(a), lengthOf(b)) < DETOUR_MS || mainProject(a) === mainProject(b),
  )
}

export function toWorkBlock(block: Block): WorkBlock {
  return {
    start: toInstant(block.startMs),
    end: toInstant(block.endMs),
    duration: durationOf(block),
    projects: toShares(block.projects, BLOCK_PROJECTS_MAX),
  }
}

function join(blocks: Block[], isAlike: (a: Block, b: Block) => boolean): Block[] {
  const joined: Block[] = []
  for (const block of blocks) append(joined, block, last => isAlike(last, block))
  return joined
}

function append(blocks: Block[], block: Block, isAlike: (last: Block) => boolean): void {
  const last = blocks.at(-1)
  if (!last || block.startMs - last.endMs >= PAUSE_MS || !isAlike(last)) {
    blocks.push(block)
    return
  }
  last.endMs = block.endMs
  for (const [project, ms] of block.projects) addTo(last.projects, project, ms)
}

function durationOf({ projects }: Block): number {
  return sum([...projects.values()])
}

function lengthOf({ startMs, endMs }: Block): number {
  return endMs - startMs
}

function mainProject(block: Block): string | undefined {
  const leastMs = MAIN_SHARE * durationOf(block)
  return [...block.projects].find(([, ms]) => ms >= leastMs)?.[0]
}
