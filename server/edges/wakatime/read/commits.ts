import { z } from 'zod'
import { type Commit, CommitHash, type CommitList } from '../../../../src/shared/api/commits'
import { text } from '../../../../src/shared/api/envelope'
import { SHORT_HASH_LENGTH } from '../../../../src/shared/commit-limits'
import { NAME_MAX } from '../../../../src/shared/limits'
import { forbidCaching } from '../../../core/accounts/subject'
import type { Api } from '../../../platform/http/api'
import { notFound } from '../../../platform/http/errors'
import type { Services } from '../../../services'
import { fold } from '../../../time/rule/names'
import { findProject } from '../../../time/timeline/projects'
import { tags, toLength } from '../shapes'
import { Name, Page } from './options'
import { Paging, pagingOf } from './paging'
import { OWN_COMMITS } from './reads'
import { Cut } from './shown'
import { findOwner, UserParams, type Viewed } from './viewed'

/** Fewer than in other lists, because each commit is measured when it is read. */
const PAGE_SIZE = 50

const WakaTimeCommit = z.object({
  id: z.string(),
  hash: z.string(),
  truncated_hash: z.string(),
  message: z.string().describe('Only the subject.'),
  branch: z.string().nullable(),
  ref: z.string().nullable(),
  total_seconds: z.number(),
  human_readable_total: z.string(),
  human_readable_total_with_seconds: z.string(),
  created_at: z.string(),
  author_date: z.string(),
  author_name: z.string(),
  author_username: z.string(),
  author_email: z.string().describe("Your account's, as commits are sent without one."),
  author_avatar_url: z.string(),
  committer_date: z.string(),
  committer_name: z.string(),
  committer_username: z.string(),
  committer_email: z.string(),
  committer_avatar_url: z.string(),
  html_url: z.null(),
  url: z.null(),
})

const Heading = z.object({
  branch: z.string().nullable(),
  project: z.object({ id: z.string(), name: z.string(), repository: z.null() }),
  status: z.literal('ok'),
})

const ProjectParams = UserParams.extend({ project: text(NAME_MAX).trim().min(1).describe('Its name.') })

export function commitReadRoutes(api: Api, services: Services): void {
  async function read(
    { user }: Viewed,
    query: { project: string; branch?: string; hash?: string; page: number },
  ): Promise<[z.infer<typeof Heading>, CommitList]> {
    const args = { userId: user.id, nowMs: services.clock.now(), query: { ...query, limit: PAGE_SIZE } }
    const list = await services.reader.read(OWN_COMMITS, user.id, args)
    const found = await findProject(services.db, user.id, query.project)
    // Commits can arrive before the first heartbeat of their project.
    if (!found && list.total === 0) throw notFound('Project')
    const project = { id: found?.uuid ?? query.project, name: found?.name ?? query.project, repository: null }
    return [{ branch: query.branch ?? null, project, status: 'ok' }, list]
  }

  api.get(
    '/users/:user/projects/:project/commits',
    {
      onRequest: forbidCaching,
      schema: {
        tags,
        summary: "List a project's commits with their time",
        description: 'The newest come first.',
        params: ProjectParams,
        querystring: z.object({
          branch: Name.describe('All branches when it is missing.'),
          author: Name.describe('Only your own commits are stored, so another name finds none.'),
          page: Page,
        }),
        response: {
          200: Paging.extend({
            ...Heading.shape,
            ...Cut.shape,
            page: z.int().describe(`A page holds up to ${PAGE_SIZE}.`),
            author: z.string().nullable(),
            commits: z.array(WakaTimeCommit),
          }),
        },
      },
    },
    async request => {
      const { branch, author, page = 1 } = request.query
      const owner = await findOwner(services, request)
      const [heading, list] = await read(owner, { project: request.params.project, branch, page })
      const isOwn = !author || [owner.user.username_key, owner.user.email_key].includes(fold(author))
      return {
        ...heading,
        ...pagingOf(page, isOwn ? list.total : 0, PAGE_SIZE),
        shown_from: list.shownFrom,
        author: author ?? null,
        commits: isOwn ? list.data.map(commit => toCommit(commit, owner)) : [],
      }
    },
  )

  api.get(
    '/users/:user/projects/:project/commits/:hash',
    {
      onRequest: forbidCaching,
      schema: {
        tags,
        summary: 'Read a commit',
        params: ProjectParams.extend({ hash: CommitHash.describe('Or its beginning.') }),
        querystring: z.object({ branch: Name }),
        response: { 200: Heading.extend({ commit: WakaTimeCommit }) },
      },
    },
    async request => {
      const { project, hash } = request.params
      const owner = await findOwner(services, request)
      const [heading, { data }] = await read(owner, { project, hash, branch: request.query.branch, page: 1 })
      const [commit] = data
      if (!commit) throw notFound('Commit')
      return { ...heading, branch: commit.branch, commit: toCommit(commit, owner) }
    },
  )
}

function toCommit(
  { hash, subject, branch, time, duration }: Commit,
  { user }: Viewed,
): z.infer<typeof WakaTimeCommit> {
  const { total_seconds, text: total, hours, minutes, seconds } = toLength(duration)
  const hasMoreSeconds = seconds > 0 && hours + minutes > 0
  return {
    id: hash,
    hash,
    truncated_hash: hash.slice(0, SHORT_HASH_LENGTH),
    message: subject,
    branch,
    ref: branch && `refs/heads/${branch}`,
    total_seconds,
    human_readable_total: total,
    human_readable_total_with_seconds: hasMoreSeconds
      ? `${total} ${seconds} sec${seconds === 1 ? '' : 's'}`
      : total,
    created_at: time,
    author_date: time,
    author_name: user.username,
    author_username: user.username,
    author_email: user.email,
    author_avatar_url: user.profile_picture,
    committer_date: time,
    committer_name: user.username,
    committer_username: user.username,
    committer_email: user.email,
    committer_avatar_url: user.profile_picture,
    html_url: null,
    url: null,
  }
}
