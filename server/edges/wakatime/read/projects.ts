import { z } from 'zod'
import { MAX_PROJECTS } from '../../../../src/shared/api/profiles'
import { toInstant } from '../../../../src/shared/time'
import { describeForVisitor } from '../../../features/profiles/profile'
import { readProjectRows } from '../../../features/projects/rows'
import { snapshot } from '../../../platform/db/database'
import type { Db } from '../../../platform/db/schema'
import type { Api } from '../../../platform/http/api'
import { notFound } from '../../../platform/http/errors'
import type { Services } from '../../../services'
import { fold } from '../../../time/rule/names'
import { tags } from '../shapes'
import { Name, Page } from './options'
import { PAGE_ROWS, Paging, pagingOf } from './paging'
import { findViewed, OPEN_OPTIONS, UserParams, type Viewed } from './viewed'
import { listShownProjects } from './visitors'

const Project = z.object({
  id: z.string(),
  name: z.string(),
  urlencoded_name: z.string(),
  last_heartbeat_at: z.string().nullable(),
  human_readable_last_heartbeat_at: z.string().nullable(),
  first_heartbeat_at: z.string().nullable(),
  human_readable_first_heartbeat_at: z.string().nullable(),
  created_at: z.string().nullable().describe('Its first heartbeat.'),
})
type Project = z.infer<typeof Project>

export function projectRoutes(api: Api, services: Services): void {
  const list = async (request: Parameters<typeof findViewed>[1]): Promise<Project[]> => {
    const viewed = await findViewed(services, request, { needsStats: false })
    return viewed.isOwner ? listOwn(services.db, viewed) : listPublic(services, viewed)
  }

  api.get(
    '/users/:user/projects',
    {
      ...OPEN_OPTIONS,
      schema: {
        tags,
        summary: "List a user's projects",
        description: `The most recently active first. Without the owner's API key: up to ${MAX_PROJECTS} public ones, with no times.`,
        params: UserParams,
        querystring: z.object({ q: Name.describe('Part of a name, in any case.'), page: Page }),
        response: { 200: Paging.extend({ data: z.array(Project) }) },
      },
    },
    async request => {
      const { q = '', page = 1 } = request.query
      const found = (await list(request)).filter(({ name }) => fold(name).includes(fold(q)))
      return { ...pagingOf(page, found.length), data: found.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS) }
    },
  )

  api.get(
    '/users/:user/projects/:project',
    {
      ...OPEN_OPTIONS,
      schema: {
        tags,
        summary: "Read one of a user's projects",
        params: UserParams.extend({ project: z.string().describe('Its name or id.') }),
        response: { 200: z.object({ data: Project }) },
      },
    },
    async request => {
      const sent = request.params.project
      const data = (await list(request)).find(({ id, name }) => id === sent || fold(name) === fold(sent))
      if (!data) throw notFound('Project')
      return { data }
    },
  )
}

async function listOwn(db: Db, { user, calendar }: Viewed): Promise<Project[]> {
  const format = new Intl.DateTimeFormat('en', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: calendar?.timezone ?? 'UTC',
  })
  const rows = await snapshot(db, tx => readProjectRows(tx, user.id))
  return rows.map(({ uuid, name, first_ms, last_ms }) => ({
    id: uuid,
    name,
    urlencoded_name: encodeURIComponent(name),
    last_heartbeat_at: toInstant(last_ms),
    human_readable_last_heartbeat_at: format.format(last_ms),
    first_heartbeat_at: toInstant(first_ms),
    human_readable_first_heartbeat_at: format.format(first_ms),
    created_at: toInstant(first_ms),
  }))
}

async function listPublic(services: Services, viewed: Viewed): Promise<Project[]> {
  const projects = viewed.extras.includes('projects')
    ? (await listShownProjects(services.db, viewed)).sort((a, b) => (a.key < b.key ? -1 : 1))
    : (await describeForVisitor(services, viewed)).projects
  return projects.map(({ name }) => ({
    id: name,
    name,
    urlencoded_name: encodeURIComponent(name),
    last_heartbeat_at: null,
    human_readable_last_heartbeat_at: null,
    first_heartbeat_at: null,
    human_readable_first_heartbeat_at: null,
    created_at: null,
  }))
}
