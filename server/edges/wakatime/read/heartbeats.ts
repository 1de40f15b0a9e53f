import { z } from 'zod'
import { toInstant } from '../../../../src/shared/time'
import { forbidCaching } from '../../../core/accounts/subject'
import {
  toWireHeartbeat,
  toWireMarker,
  WireHeartbeat,
  WireMarker,
} from '../../../features/heartbeats/wire-form'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import type { Context } from '../../../time/rule/context'
import { type Heartbeat, identityKey } from '../../../time/rule/heartbeat'
import { localDay, startOfDay } from '../../../time/rule/zone'
import { readHeartbeatsInPages } from '../../../time/timeline/heartbeat-pages'
import { senderId, tags } from '../shapes'
import { chosenCalendar, Timezone } from './options'
import { Bounds, boundsOf, readDay, SentDay } from './ranges'
import { sendList } from './send-list'
import { assertDayShown } from './shown'
import { findOwner, UserParams } from './viewed'

const ListedHeartbeat = z.object({
  id: z.string().describe('As its upload was answered.'),
  ...WireHeartbeat.shape,
  dependencies: z.array(z.string()),
  user_id: z.string(),
  user_agent_id: z.string().nullable(),
  machine_name_id: z.string().nullable(),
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
        response: { 200: Bounds.extend({ data: z.array(z.union([ListedHeartbeat, WireMarker])) }) },
      },
    },
    async (request, reply) => {
      const owner = await findOwner(services, request)
      const calendar = chosenCalendar(owner, request.query.timezone)
      const day = readDay('date', request.query.date, localDay(calendar, services.clock.now()), calendar)
      assertDayShown(owner, day, calendar)
      const span = { startMs: startOfDay(calendar, day), endMs: startOfDay(calendar, day + 1) - 1 }
      const pages = readHeartbeatsInPages(services.db, owner.user.id, span)
      const items = listItems(pages, owner.user.username, request.query.markers === 'true')
      return sendList(reply, boundsOf({ start: day, end: day }, calendar), items)
    },
  )
}

async function* listItems(
  pages: AsyncIterable<Heartbeat[]>,
  username: string,
  hasMarkers: boolean,
): AsyncGenerator<object> {
  for await (const page of pages) {
    for (const heartbeat of page) {
      if (heartbeat.sent) yield toListed(heartbeat, heartbeat.sent, username)
      else if (hasMarkers) yield toWireMarker(heartbeat)
    }
  }
}

function toListed(heartbeat: Heartbeat, sent: Context, username: string): z.infer<typeof ListedHeartbeat> {
  const fields = toWireHeartbeat(heartbeat, sent)
  return {
    id: identityKey(heartbeat),
    ...fields,
    dependencies: fields.dependencies ?? [],
    user_id: username,
    user_agent_id: sent.userAgent && senderId(sent.userAgent),
    machine_name_id: sent.machine && senderId(sent.machine),
    created_at: toInstant(heartbeat.timeMs),
  }
}
