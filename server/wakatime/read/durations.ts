import { z } from 'zod'
import { MINUTE_MS, SECOND_MS } from '../../../src/shared/time'
import type { Api } from '../../http/api'
import { forbidCaching } from '../../profiles/subject'
import type { Services } from '../../services'
import { labelContexts, type Labels } from '../../stats/labels'
import { measure } from '../../time-rule/measure'
import { localDay } from '../../time-rule/zone'
import { projectKey } from '../../timeline/projects'
import { tags, titleCase } from '../shapes'
import { type DayPage, readDayInPages, sendList } from './day-pages'
import { Branches, branchFilter, chosenZone, Name, option, Timeout, Timezone, WritesOnly } from './options'
import { Bounds, boundsOf, readDay, SentDay } from './ranges'
import { assertDayShown } from './shown'
import { findOwner, UserParams } from './viewed'

/** A counted gap, or a run of them. `endMs` is not part of it. */
interface Piece extends Pick<Labels, 'names'> {
  startMs: number
  endMs: number
  entity: string
}

const Slice = z.enum(['project', 'entity', 'language', 'branch', 'editor', 'os', 'machine', 'category'])

const SLICES: Record<z.infer<typeof Slice>, (piece: Piece) => string> = {
  project: ({ names }) => names.project,
  entity: ({ entity }) => entity,
  language: ({ names }) => names.language,
  branch: ({ names }) => names.branch,
  editor: ({ names }) => names.editor,
  os: ({ names }) => names.operatingSystem,
  machine: ({ names }) => names.machine,
  category: ({ names }) => titleCase(names.category),
}

const DurationsQuery = z.object({
  date: SentDay,
  project: Name,
  branches: Branches,
  timezone: Timezone.describe("The account's when missing."),
  timeout: Timeout.describe("Minutes. The account's when missing."),
  writes_only: WritesOnly,
  slice_by: option(Slice).describe('Also ends a duration when this changes, and adds it as a field.'),
})
type DurationsQuery = z.infer<typeof DurationsQuery>

const Duration = z.object({
  project: z.string(),
  time: z.number().describe('When it began, in Unix seconds.'),
  duration: z.number().describe('Seconds.'),
})
type Duration = z.infer<typeof Duration>

export function durationsRoute(api: Api, services: Services): void {
  api.get(
    '/users/:user/durations',
    {
      onRequest: forbidCaching,
      schema: {
        tags,
        summary: "List a day's stretches of work",
        description:
          "Each is unbroken time in one project. They are cut at midnight, so they sum to the day's total.",
        params: UserParams,
        querystring: DurationsQuery,
        response: { 200: Bounds.extend({ data: z.array(Duration) }) },
      },
    },
    async (request, reply) => {
      const { query } = request
      const owner = await findOwner(services, request)
      const timezone = chosenZone(owner, query.timezone)
      const timeoutMs = (query.timeout ?? owner.timeline.active.idleTimeoutMinutes) * MINUTE_MS
      const day = readDay('date', query.date, localDay(timezone, services.clock.now()), timezone)
      assertDayShown(owner, day, timezone)
      const pieces = readDayInPages(services.db, owner.timeline, { day, timezone }, page =>
        measurePage(page, timeoutMs),
      )
      return sendList(reply, boundsOf({ start: day, end: day }, timezone), joinPieces(pieces, query))
    },
  )
}

async function measurePage(
  { tx, timeline, contexts, span, stretch }: DayPage,
  timeoutMs: number,
): Promise<Piece[]> {
  const credits = measure(stretch, timeoutMs)
  const labels = await labelContexts(
    tx,
    timeline.userId,
    credits.map(({ context }) => contexts.idOf(context)),
  )
  return credits.flatMap(({ context, ...credit }) => {
    const [startMs, endMs] = [Math.max(credit.startMs, span.startMs), Math.min(credit.endMs, span.endMs + 1)]
    const names = labels.get(contexts.idOf(context))?.names
    return names && startMs < endMs ? { startMs, endMs, names, entity: context.entity } : []
  })
}

/** Filters come after measuring, so they never change a duration's length. */
async function* joinPieces(pieces: AsyncIterable<Piece>, query: DurationsQuery): AsyncGenerator<Duration> {
  const { project, slice_by: slice = 'project' } = query
  const isChosenBranch = branchFilter(query.branches)
  const sliceOf = SLICES[slice]
  const toDuration = (run: Piece): Duration => ({
    project: run.names.project,
    [slice]: sliceOf(run),
    time: run.startMs / SECOND_MS,
    duration: (run.endMs - run.startMs) / SECOND_MS,
  })

  let run: Piece | undefined
  for await (const piece of pieces) {
    if (project !== undefined && projectKey(piece.names.project) !== projectKey(project)) continue
    if (!isChosenBranch(piece.names.branch)) continue
    if (
      run?.endMs === piece.startMs &&
      run.names.project === piece.names.project &&
      sliceOf(run) === sliceOf(piece)
    ) {
      run.endMs = piece.endMs
    } else {
      if (run) yield toDuration(run)
      run = piece
    }
  }
  if (run) yield toDuration(run)
}
