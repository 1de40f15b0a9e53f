import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { COMPOSE_NAMES } from '../../../server/features/aliases/compose-names'
import { ingest } from '../../../server/features/heartbeats/ingest'
import { readItem } from '../../../server/features/heartbeats/read-item'
import { createAliases } from '../../../server/platform/db/migrations/0036-aliases'
import { makeContext } from '../../../server/time/rule/context'
import { verifyTimeline } from '../../../server/time/timeline/verify'
import { agentBeats, agentStats } from '../../support/agents'
import { command } from '../../support/command'
import { failQueries } from '../../support/faults'
import { at, beats, MINUTE, minutes } from '../../support/heartbeats'
import { startStint, startWithUser } from '../../support/stint'
import { read } from '../reports/support'

const composed = text => text.normalize('NFC')
const decomposed = text => text.normalize('NFD')
const [BRANCH, MACHINE, FILE] = ['fix/déjà-vu', 'Zoë', 'résumé/été.cs'].map(composed)
const from = machine => ({ 'x-machine-name': encodeURIComponent(machine) })

const named = (form, language) => ({
  entity: form(`/w/café/${FILE}`),
  project: form('café'),
  branch: form(BRANCH),
  language,
})

async function expectOneRowEach(user, total) {
  const stats = await user.stats()
  expect(stats.languageStats).toEqual({ 'C#': { duration: total * MINUTE, files: 1 } })
  expect(minutes(stats.branchStats)).toEqual({ [BRANCH]: total })
  expect(minutes(stats.machineStats)).toEqual({ [MACHINE]: total })
  expect(stats.summary.totalFiles).toBe(1)
  expect(Object.keys((await agentStats(user)).branchStats)).toEqual([BRANCH])
  expect((await user.get('/user/editors')).body.data.map(row => row.machine)).toEqual([MACHINE, MACHINE])

  const filters = { language: 'csharp', branch: decomposed(BRANCH), machine: decomposed(MACHINE) }
  expect((await user.stats({ period: 'all', ...filters })).summary.totalDuration).toBe(total * MINUTE)
  const report = await read(user, '/reports', { period: 'all', groupBy: Object.keys(filters), ...filters })
  expect(report.rows).toMatchObject([
    { language: 'C#', branch: BRANCH, machine: MACHINE, duration: total * MINUTE },
  ])
  expect((await read(user, '/leaderboard', { language: 'csharp' }))[0]).toMatchObject({
    languages: ['C#'],
    duration: total * MINUTE,
  })
}

test('the several names of a language, and both forms of an accent, are one row', async () => {
  const { user } = await startWithUser()
  await user.put('/user/settings', { privacy: { profileVisibility: 'public' } })
  for (const [time, form, language] of [
    ['10:00', composed, 'C#'],
    ['11:00', decomposed, 'csharp'],
  ]) {
    const fields = named(form, language)
    await user.send(
      [...beats(time, 2, 600, '', fields), ...agentBeats(time, 2, 60, 'a', fields)],
      from(form(MACHINE)),
    )
  }
  await expectOneRowEach(user, 20)
  const query = `range=today&project=café&branches=${decomposed(BRANCH)}`
  const [day] = (await user.plugin.get(`/users/current/summaries?${encodeURI(query)}`)).body.data
  for (const list of ['projects', 'languages', 'machines', 'branches', 'entities'])
    expect(day[list], list).toMatchObject([{ total_seconds: 1200 }])

  const branch = { project: 'café', branch: decomposed(BRANCH) }
  await user.put('/ticket-settings/branches', { ...branch, ticket: 'ACME-1' })
  await user.plugin.post('/users/current/commits.bulk', [
    { ...branch, hash: 'abcdef1', time: at('12:00'), subject: 'Fix' },
  ])
  expect(await read(user, '/commits', { branch: decomposed(BRANCH) })).toMatchObject([
    { branch: BRANCH, ticket: 'ACME-1', duration: 20 * MINUTE },
  ])
})

/** Lets one page commit and the next fail. The task is hidden meanwhile, or starting a server would finish it. */
async function interruptUpgrade({ app, db, storage }) {
  await db.updateTable('tasks').set({ kind: 'hidden' }).execute()
  await app.close()
  const stint = await startStint({ storage })
  await stint.db.updateTable('tasks').set({ kind: COMPOSE_NAMES.name }).execute()
  let pages = 1
  failQueries(stint, query => query.startsWith('update "tasks" set "state"') && pages-- <= 0)
  await expect(stint.services.tasks.finishBeforeStart()).rejects.toThrow()
  await stint.app.close()
}

test('names that were stored as they were sent become one on upgrading, and a re-upload adds nothing', async () => {
  const { stint: old, user: before } = await startWithUser()
  await before.put('/user/settings', { privacy: { profileVisibility: 'public' } })
  const fields = named(decomposed, 'csharp')
  // More than a page, with placeholders across the page's end.
  const items = [
    ...beats('08:00', 900, 6, '', fields),
    ...beats('09:30', 301, 6, '', { ...fields, branch: '<<LAST_BRANCH>>' }),
    ...agentBeats('08:00:01', 2, 60, 'a', fields),
  ]
  const asSent = items.map(item => {
    const heartbeat = readItem(item, { userAgent: null, machine: null }, old.clock.now())
    const sent = makeContext({ ...heartbeat.sent, branch: item.branch, machine: decomposed(MACHINE) })
    return { ...heartbeat, sent, context: sent }
  })
  await ingest(old.services, before.id, asSent)
  await sql`update contexts set path = ${decomposed(FILE)}`.execute(old.db)
  await before.send(beats('11:00', 2, 600, '', named(composed, 'C#')), { ...from(MACHINE), 'user-agent': '' })
  const move = { kind: 'move', start: '2026-03-12T08:10:00Z', end: '2026-03-12T08:20:00Z', project: 'blog' }
  const { id: moveId } = (await before.post('/corrections', move)).body.data
  for (const [branch, ticket] of [
    [BRANCH, 'NEW-1'],
    [decomposed(BRANCH), 'OLD-1'],
  ]) {
    const row = { user_id: before.id, project_key: 'blog', project: 'blog', branch, ticket }
    await old.db.insertInto('ticket_branches').values(row).execute()
  }
  expect(Object.keys((await before.stats()).branchStats)).toHaveLength(2)

  await sql`alter table timelines drop column aliases`.execute(old.db)
  await createAliases(old.db)
  expect(await old.db.selectFrom('tasks').select('kind').execute()).toEqual([{ kind: COMPOSE_NAMES.name }])
  await interruptUpgrade(old)
  expect(await command(old.storage, ['verify'])).toMatchObject({ status: 0 })

  const stint = await startStint({ storage: old.storage })
  const user = await stint.asUser(before.token)
  expect((await read(user, '/ticket-settings', {})).branches).toEqual([
    { project: 'blog', branch: BRANCH, ticket: 'NEW-1' },
  ])
  expect(Object.values(minutes((await user.stats()).projectStats))).toEqual([120, 10])
  await user.delete(`/corrections/${moveId}`)
  await expectOneRowEach(user, 130)

  const stored = await user.storedCount()
  for (const part of [items.slice(0, 600), items.slice(600)])
    await user.send(part, { ...from(decomposed(MACHINE)), 'user-agent': '' })
  expect(await user.storedCount()).toBe(stored)
  await expectOneRowEach(user, 130)
  expect(await verifyTimeline(stint.services, user.id)).toEqual([])
})
