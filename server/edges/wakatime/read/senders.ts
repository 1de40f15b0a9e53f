import { sql } from 'kysely'
import { z } from 'zod'
import { toInstant } from '../../../../src/shared/time'
import { forbidCaching } from '../../../core/accounts/subject'
import { inByteOrder } from '../../../platform/db/byte-order'
import { snapshot } from '../../../platform/db/database'
import type { Db } from '../../../platform/db/schema'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { senderId, tags } from '../shapes'
import { Page } from './options'
import { PAGE_ROWS, Paging, pagingOf } from './paging'
import { findOwner, UserParams } from './viewed'

const Sender = z.object({ id: z.string(), value: z.string(), last_seen_at: z.string() })

interface SenderRow {
  value: string
  editor: string
  os: string
  last_ms: number
}

export function senderRoutes(api: Api, services: Services): void {
  const schema = { tags, params: UserParams, querystring: z.object({ page: Page }) }

  api.get(
    '/users/:user/user_agents',
    {
      onRequest: forbidCaching,
      schema: {
        ...schema,
        summary: 'List the user agents that heartbeats name by id',
        response: {
          200: Paging.extend({ data: z.array(Sender.extend({ editor: z.string(), os: z.string() })) }),
        },
      },
    },
    async request => {
      const { user } = await findOwner(services, request)
      const { rows, paging } = await readSenders(services.db, user.id, 'user_agent', request.query.page)
      return { ...paging, data: rows.map(row => ({ ...toSender(row), editor: row.editor, os: row.os })) }
    },
  )

  api.get(
    '/users/:user/machine_names',
    {
      onRequest: forbidCaching,
      schema: {
        ...schema,
        summary: 'List the machines that heartbeats name by id',
        response: { 200: Paging.extend({ data: z.array(Sender.extend({ name: z.string() })) }) },
      },
    },
    async request => {
      const { user } = await findOwner(services, request)
      const { rows, paging } = await readSenders(services.db, user.id, 'machine', request.query.page)
      return { ...paging, data: rows.map(row => ({ ...toSender(row), name: row.value })) }
    },
  )
}

function toSender({ value, last_ms }: SenderRow): z.infer<typeof Sender> {
  return { id: senderId(value), value, last_seen_at: toInstant(last_ms) }
}

/** Sorted by first arrival, so that a new entry does not shift the pages that an importer has read. */
function readSenders(
  db: Db,
  userId: number,
  column: 'user_agent' | 'machine',
  page = 1,
): Promise<{ rows: SenderRow[]; paging: Paging }> {
  const value = sql.ref(column)
  const named = sql`from clients where user_id = ${userId} and ${value} is not null`
  return snapshot(db, async tx => {
    const { rows } = await sql<SenderRow>`
      select ${value} as value, min(${inByteOrder(db, 'editor')}) as editor,
        min(${inByteOrder(db, 'operating_system')}) as os, max(last_heartbeat_ms) as last_ms
      ${named} group by ${value} order by min(id) limit ${PAGE_ROWS} offset ${(page - 1) * PAGE_ROWS}`.execute(
      tx,
    )
    const counted = await sql<{ total: number }>`select count(distinct ${value}) as total ${named}`.execute(
      tx,
    )
    return { rows, paging: pagingOf(page, counted.rows[0]?.total ?? 0) }
  })
}
