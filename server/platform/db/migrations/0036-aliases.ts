import { sql } from 'kysely'
import { type AnyDb, runDdl } from './ddl'

const PAGE_SIZE = 5000

export async function createAliases(db: AnyDb): Promise<void> {
  await runDdl(db, () => [
    'alter table timelines add column aliases text',
    // Scores now join a language's several names.
    'update leaderboard_due set day = 0',
    `insert into leaderboard_due (user_id, day)
      select distinct user_id, 0 from leaderboard_scores where user_id not in (select user_id from leaderboard_due)`,
  ])
  await composeContexts(db)
  await composeBranches(db)
}

const isDecomposed = (name: string | null): name is string => name !== null && name !== name.normalize()

type ContextRow = Record<'user_id' | 'id', number> &
  Record<'path' | 'branch' | 'machine' | 'user_agent', string | null>

/** A path is derived, so it is simply replaced. The other names are part of a context's key, which takes a task. */
async function composeContexts(db: AnyDb): Promise<void> {
  const userIds = new Set<number>()
  for (let after = [0, 0]; ;) {
    const { rows } = await sql<ContextRow>`
      select c.user_id, c.id, path, branch, machine, user_agent
      from contexts c left join clients k on k.user_id = c.user_id and k.id = c.client_id
      where (c.user_id, c.id) > (${sql.join(after)}) order by c.user_id, c.id limit ${PAGE_SIZE}`.execute(db)
    const last = rows.at(-1)
    if (!last) break
    for (const { user_id, id, path, branch, machine, user_agent } of rows) {
      if ([branch, machine, user_agent].some(isDecomposed)) userIds.add(user_id)
      if (isDecomposed(path))
        await sql`update contexts set path = ${path.normalize()} where user_id = ${user_id} and id = ${id}`.execute(
          db,
        )
    }
    after = [last.user_id, last.id]
  }
  for (const userId of userIds) {
    await sql`insert into tasks (user_id, kind, state)
      values (${userId}, 'compose names', '{"stage":"heartbeats","fromMs":0}')`.execute(db)
  }
}

/** Where a branch is assigned in both forms, the composed one's ticket holds. */
async function composeBranches(db: AnyDb): Promise<void> {
  const { rows } = await sql<{ branch: string }>`
    select branch from commits union select branch from ticket_branches`.execute(db)
  for (const branch of rows.map(row => row.branch).filter(isDecomposed)) {
    const composed = branch.normalize()
    await sql`delete from ticket_branches where branch = ${branch} and (user_id, project_key) in (
      select user_id, project_key from ticket_branches where branch = ${composed})`.execute(db)
    for (const table of ['commits', 'ticket_branches'])
      await sql`update ${sql.table(table)} set branch = ${composed} where branch = ${branch}`.execute(db)
  }
}
