import { z } from 'zod'
import { SECOND_MS, toInstant } from '../../../src/shared/time'
import { MarkerLine } from '../../exports/heartbeats'
import type { Api } from '../../http/api'
import { forbidCaching } from '../../profiles/subject'
import type { Services } from '../../services'
import type { Context } from '../../time-rule/context'
import { hashInHex, type Heartbeat, identityKey } from '../../time-rule/heartbeat'
import { localDay } from '../../time-rule/zone'
import { tags } from '../shapes'
import { readDayInPages, sendList } from './day-pages'
import { chosenZone, Timezone } from './options'
import { Bounds, boundsOf, readDay, SentDay } from './ranges'
import { senderId } from './senders'
import { assertDayShown } from './shown'
import { findOwner, UserParams } from './viewed'

const Text = z.string().nullable()
const Count = z.int().nullable()

const ListedHeartbeat = z.object({
  id: z.string().describe('As its upload was answered.'),
  entity: z.string(),
  type: z.string(),
  category: z.string(),
  time: z.number().describe('Unix seconds, to the millisecond.'),
  project: Text.describe('As sent, so it may be `<<LAST_PROJECT>>`. Likewise branch and language.'),
  project_root_count: Count,
  branch: Text,
  language: Text,
  dependencies: z.array(z.string()),
  is_write: z.boolean(),
  is_whole_second: z.boolean().describe('Imported from a source that cuts its times to seconds.'),
  lines: Count,
  lineno: Count,
  cursorpos: Count,
  line_additions: Count,
  line_deletions: Count,
  human_line_changes: Count,
  ai_line_changes: Count,
  characters_typed: Count,
  user_id: z.string(),
  user_agent: Text,
  user_agent_id: Text,
  machine: Text,
  machine_name_id: Text,
  created_at: z.string().describe('Its `time` again: when it arrived is not kept.'),
})

export function heartbeatListRoute(api: Api, services: Services): void {
  api.get(
    '/users/:user/heartbeats',
    {
      onRequest: forbidCaching,
      schema: {
        tags,
        summary: "List a day's heartbeats",
        description:
          'All of them, oldest first, each with any other `ai_` fields that it came with. Erased ones are left out.',
        params: UserParams,
        querystring: z.object({
          date: SentDay,
          timezone: Timezone.describe("The account's when missing."),
          markers: z
            .enum(['true', 'false'])
            .optional()
            .describe(
              'Also lists each erased heartbeat, as only its `time`, `hash` and two flags. Another Stint needs these to reach the same totals.',
            ),
        }),
        response: { 200: Bounds.extend({ data: z.array(z.union([ListedHeartbeat, MarkerLine])) }) },
      },
    },
    async (request, reply) => {
      const owner = await findOwner(services, request)
      const timezone = chosenZone(owner, request.query.timezone)
      const day = readDay('date', request.query.date, localDay(timezone, services.clock.now()), timezone)
      assertDayShown(owner, day, timezone)
      const heartbeats = readDayInPages(services.db, owner.timeline, { day, timezone }, ({ span, stretch }) =>
        stretch
          .filter(({ timeMs }) => span.startMs <= timeMs && timeMs <= span.endMs)
          .flatMap<object>(heartbeat =>
            heartbeat.sent
              ? toListed(heartbeat, heartbeat.sent, owner.user.username)
              : request.query.markers === 'true'
                ? toListedMarker(heartbeat)
                : [],
          ),
      )
      return sendList(reply, boundsOf({ start: day, end: day }, timezone), heartbeats)
    },
  )
}

function toListedMarker(marker: Heartbeat): z.infer<typeof MarkerLine> {
  return {
    time: marker.timeMs / SECOND_MS,
    hash: hashInHex(marker),
    is_whole_second: marker.isWholeSecond,
    is_ai: marker.isAi,
  }
}

function toListed(heartbeat: Heartbeat, sent: Context, username: string): z.infer<typeof ListedHeartbeat> {
  const { readings } = heartbeat
  return {
    id: identityKey(heartbeat),
    entity: sent.entity,
    type: sent.type,
    category: sent.category,
    time: heartbeat.timeMs / SECOND_MS,
    project: sent.project,
    project_root_count: sent.rootDepth,
    branch: sent.branch,
    language: sent.language,
    dependencies: JSON.parse(sent.dependencies ?? '[]') as string[],
    is_write: heartbeat.isWrite,
    is_whole_second: heartbeat.isWholeSecond,
    lines: readings.lines,
    lineno: readings.lineNumber,
    cursorpos: readings.cursorPosition,
    line_additions: readings.lineAdditions,
    line_deletions: readings.lineDeletions,
    human_line_changes: readings.humanLineChanges,
    ai_line_changes: readings.aiLineChanges,
    characters_typed: readings.charactersTyped,
    ...(JSON.parse(readings.aiUsage ?? '{}') as object),
    user_id: username,
    user_agent: sent.userAgent,
    user_agent_id: sent.userAgent && senderId(sent.userAgent),
    machine: sent.machine,
    machine_name_id: sent.machine && senderId(sent.machine),
    created_at: toInstant(heartbeat.timeMs),
  }
}
