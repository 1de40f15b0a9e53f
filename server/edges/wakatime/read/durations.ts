import { z } from 'zod'
import { SECOND_MS } from '../../../../src/shared/time'
import { forbidCaching } from '../../../core/accounts/subject'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { projectKey } from '../../../time/rule/names'
import { localDay, startOfDay } from '../../../time/rule/zone'
import { type Piece, readPiecesInPages } from '../../../time/timeline/pieces'
import { findProject } from '../../../time/timeline/projects'
import { tags, titleCase } from '../shapes'
import {
  Branches,
  chosenCalendar,
  Name,
  option,
  splitBranches,
  Timeout,
  Timezone,
  WritesOnly,
} from './options'
import { Bounds, boundsOf, readDay, SentDay } from './ranges'
import { sendList } from './send-list'
import { assertDayShown } from './shown'
import { findOwner, UserParams } from './viewed'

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

const Sliced = z.string().optional().describe('Only when `slice_by` names it.')

const Duration = z.object({
  project: z.string(),
  entity: Sliced,
  language: Sliced,
  branch: Sliced,
  editor: Sliced,
  os: Sliced,
  machine: Sliced,
  category: Sliced,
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
      const calendar = chosenCalendar(owner, query.timezone)
      const { active } = owner.timeline
      const idleTimeoutMinutes = query.timeout ?? active.idleTimeoutMinutes
      const day = readDay('date', query.date, localDay(calendar, services.clock.now()), calendar)
      assertDayShown(owner, day, calendar)
      const pages = readPiecesInPages(
        services.db,
        { ...owner.timeline, active: { ...active, idleTimeoutMinutes } },
        { startMs: startOfDay(calendar, day), endMs: startOfDay(calendar, day + 1) },
      )
      const merged = query.project && (await findProject(services.db, owner.user.id, query.project))
      const durations = joinPieces(pages, merged ? { ...query, project: merged.name } : query)
      return sendList(reply, boundsOf({ start: day, end: day }, calendar), durations)
    },
  )
}

/** Filters come after measuring, so they never change a duration's length. */
async function* joinPieces(pages: AsyncIterable<Piece[]>, query: DurationsQuery): AsyncGenerator<Duration> {
  const { project, slice_by: slice = 'project' } = query
  const branches = query.branches && splitBranches(query.branches)
  const sliceOf = SLICES[slice]
  const toDuration = (run: Piece): Duration => ({
    project: run.names.project,
    [slice]: sliceOf(run),
    time: run.startMs / SECOND_MS,
    duration: (run.endMs - run.startMs) / SECOND_MS,
  })

  let run: Piece | undefined
  for await (const piece of flatten(pages)) {
    if (project !== undefined && projectKey(piece.names.project) !== projectKey(project)) continue
    if (branches && !branches.includes(piece.names.branch.normalize('NFC'))) continue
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

async function* flatten(pages: AsyncIterable<Piece[]>): AsyncGenerator<Piece> {
  for await (const page of pages) yield* page
}
