import { sql } from 'kysely'
import type { SharedReview } from '../../../src/shared/api/review'
import { samePartBefore } from '../../../src/shared/periods'
import type { Day } from '../../../src/shared/time'
import { ownerRead, type Viewer } from '../../core/stats/owner-read'
import { type DayRange, shownFrom, toSentRange } from '../../core/stats/range'
import { projectDays, selectedAgentDays } from '../../core/stats/selection'
import { readTotalTime } from '../../core/stats/summary'
import { ok } from '../../platform/http/api'
import { ApiError, notFound } from '../../platform/http/errors'
import type { NamedRead } from '../../platform/reads/named-read'
import { readTimeline } from '../../time/timeline/timeline'
import { readFigures } from './figures'
import { findOpenLink, pickedIdsOf } from './links'
import { openYear } from './range'
import { yearOf } from './series'

export const OWN_REVIEW = ownerRead('GET /reviews/:year', async (viewer, { params }) => {
  const { tx, timeline } = viewer
  const open = await openYear(viewer, params.year)
  const before = samePartBefore('year', open.asked, timeline.weekStart)
  return ok({
    ...(await readFigures(viewer, open)),
    range: toSentRange(open.range, timeline.active),
    shownFrom: shownFrom(open.asked, open.firstShownDay),
    previousDuration: before.start < open.firstShownDay ? null : await readTotalTime(tx, timeline, before),
    years: await readYears(viewer, { start: Math.max(open.firstShownDay, 0), end: open.today }),
  })
})

/** Finds the link in its own snapshot, because the read may have waited while the link was revoked. */
export const SHARED_REVIEW: NamedRead<{ token: string; nowMs: number }, SharedReview> = {
  name: 'shared review',
  async run(tx, { token, nowMs }) {
    const link = await findOpenLink(tx, token)
    const viewer = { tx, timeline: await readTimeline(tx, link.user_id), nowMs }
    const open = await openYear(viewer, link.year).catch((error: unknown) => {
      // A visitor is not told about the owner's plan.
      throw error instanceof ApiError ? notFound('Link') : error
    })
    const { projects, agents, ...figures } = await readFigures(viewer, open)
    const picked = projects.filter(project => pickedIdsOf(link).includes(project.id))
    return {
      ...figures,
      projects: picked.map(({ name, duration, color }) => ({ name, duration, color })),
      agents: link.shows_agents ? agents : null,
    }
  },
}

export const REVIEW_READS = [OWN_REVIEW, SHARED_REVIEW]

async function readYears({ tx, timeline }: Viewer, range: DayRange): Promise<number[]> {
  const { rows } = await sql<{ day: Day }>`
    select day ${projectDays(timeline, range)} and duration_ms > 0
    union select day ${selectedAgentDays({ tx, timeline, filters: {} }, range)} and duration_ms > 0`.execute(
    tx,
  )
  return [...new Set(rows.map(row => yearOf(row.day)))].sort((a, b) => b - a)
}
