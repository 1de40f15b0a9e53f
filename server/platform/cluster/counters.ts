import { sql } from 'kysely'
import type { Services } from '../../services'
import { sign } from '../secrets'

/** A count within a fixed window that starts at the first event. */
export interface Count {
  count: number
  endsMs: number
}

/** Adds one, in a single statement, so that every server sees the same count. */
export function incrementCounter(services: Services, name: string, windowMs: number): Promise<Count> {
  const nowMs = services.clock.now()
  const isOpen = sql`counters.ends_ms > ${nowMs}`
  return services.db
    .insertInto('counters')
    .values({ key: keyOf(services, name), count: 1, ends_ms: nowMs + windowMs })
    .onConflict(conflict =>
      conflict.column('key').doUpdateSet({
        count: sql`case when ${isOpen} then counters.count + 1 else 1 end`,
        ends_ms: sql`case when ${isOpen} then counters.ends_ms else excluded.ends_ms end`,
      }),
    )
    .returning(['count', 'ends_ms as endsMs'])
    .executeTakeFirstOrThrow()
}

export async function decrementCounter(services: Services, name: string): Promise<void> {
  await services.db
    .updateTable('counters')
    .set(column => ({ count: column('count', '-', 1) }))
    .where('key', '=', keyOf(services, name))
    .where('count', '>', 0)
    .execute()
}

export async function hasCounter(services: Services, name: string): Promise<boolean> {
  const open = await services.db
    .selectFrom('counters')
    .select('count')
    .where('key', '=', keyOf(services, name))
    .where('ends_ms', '>', services.clock.now())
    .executeTakeFirst()
  return open !== undefined
}

export async function deleteExpiredCounters({ db, clock }: Services): Promise<void> {
  await db.deleteFrom('counters').where('ends_ms', '<=', clock.now()).execute()
}

function keyOf(services: Services, name: string): string {
  return sign(services, `counter ${name}`).toString('base64url')
}
