import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readTicketResolver } from '../../../server/features/tickets/resolver'
import { readPieces } from '../../../server/time/timeline/pieces'
import { readTimeline } from '../../../server/time/timeline/timeline'
import { verifyTimeline } from '../../../server/time/timeline/verify'
import { at, beats, MINUTE } from '../../support/heartbeats'
import { exportedText, importFile } from '../../support/import-runs'
import { startStint, startWithUser } from '../../support/stint'
import { runsOf } from '../../support/storage'
import { endTrial } from './support'

const work = (from, minutes, branch, project = 'shop', fields = {}) =>
  beats(from, minutes / 5 + 1, 300, project, { branch, ...fields })
const between = (start, end) => ({ start: new Date(at(start) * 1000), end: new Date(at(end) * 1000) })

async function succeed(call) {
  const { status, body } = await call
  expect(status, body.message).toBeLessThan(300)
  return body.data
}

/** Minutes by ticket, after checking that they add up to the total. */
async function ticketsOf(user) {
  const { data, withTicket, withoutTicket } = (await user.get('/tickets?period=all')).body
  expect(withTicket.duration + withoutTicket.duration).toBe((await user.stats()).summary.totalDuration)
  return Object.fromEntries(data.map(row => [row.ticket, row.duration / MINUTE]))
}

async function eraseProject(user, name) {
  const project = (await user.get('/projects')).body.data.find(each => each.name === name)
  if (project) await succeed(user.delete(`/projects/${project.id}`))
}

test('adds up the branches of a ticket, under rules that apply to all history', async () => {
  const { user } = await startWithUser()
  await user.send([
    ...work('2026-03-10T08:00:00Z', 30, 'ACME-123-login'),
    ...work('09:00', 20, 'feature/ACME-123-ui', 'api'),
    ...work('10:00', 10, 'ACME-1234'),
    ...work('11:00', 15, 'acme-123-docs'),
    ...work('12:00', 5, '7-fix'),
    ...work('13:00', 10, 'issue-7', 'api'),
    ...work('14:00', 25, 'main'),
    ...work('15:00', 40, 'ACME-123-login', 'shop', { ai_session: 's1' }),
  ])
  expect(await ticketsOf(user)).toEqual({ 'ACME-123': 50, 'ACME-1234': 10 })
  expect(await succeed(user.get('/tickets/acme-123'))).toMatchObject({
    ticket: 'ACME-123',
    duration: 50 * MINUTE,
    agentDuration: 40 * MINUTE,
    branches: [
      { project: 'shop', branch: 'ACME-123-login', duration: 30 * MINUTE, agentDuration: 40 * MINUTE },
      { project: 'api', branch: 'feature/ACME-123-ui', duration: 20 * MINUTE },
    ],
    days: [{ date: '2026-03-10' }, { date: '2026-03-12' }],
  })
  expect(await succeed(user.get('/tickets/NONE-1'))).toMatchObject({ duration: 0, branches: [] })

  await succeed(user.put('/ticket-settings', { prefixes: ['acme'], plainNumbers: true, version: 1 }))
  const rows = await succeed(user.get('/tickets?sort=time&start=2026-03-12&end=2026-03-12'))
  expect(rows.map(row => [row.ticket, row.projects, row.duration / MINUTE])).toEqual([
    ['ACME-123', ['api', 'shop'], 35],
    ['7', ['api'], 10],
    ['ACME-1234', ['shop'], 10],
    ['7', ['shop'], 5],
  ])
  expect((await succeed(user.get('/tickets/7?project=API'))).duration).toBe(10 * MINUTE)
  expect((await user.get('/tickets?project=API&sort=time')).body).toMatchObject({
    data: [{ ticket: 'ACME-123', duration: 20 * MINUTE }, { ticket: '7' }],
    withTicket: { duration: 30 * MINUTE },
    withoutTicket: { duration: 0 },
  })
  expect((await user.get('/tickets?q=DOCS')).body).toMatchObject({
    total: 1,
    data: [{ duration: 65 * MINUTE }],
  })
  expect((await user.get('/tickets?limit=3&page=2')).body).toMatchObject({
    total: 4,
    data: [{ ticket: '7' }],
  })

  const stale = await user.put('/ticket-settings', { prefixes: [], version: 1 })
  expect(stale.body).toMatchObject({ code: 'version_conflict', current: { prefixes: ['ACME'], version: 2 } })
  const pattern = await user.put('/ticket-settings', { prefixes: ['(a+)+'] })
  expect([pattern.status, pattern.body.message]).toEqual([400, expect.stringContaining('must be a letter')])
})

test('an assigned branch and a link follow a merge and its undo, and a customer lends its link', async () => {
  const { stint, user } = await startWithUser()
  await user.send([
    ...work('09:00', 20, 'login'),
    ...work('10:00', 10, 'UTF-8'),
    ...work('11:00', 5, 'login', 'api'),
  ])
  await succeed(user.put('/ticket-settings/branches', { project: 'Shop', branch: 'login', ticket: 'a/b #1' }))
  await succeed(user.put('/ticket-settings/branches', { project: 'shop', branch: 'UTF-8', ticket: null }))
  expect(await ticketsOf(user)).toEqual({ 'a/b #1': 20 })
  const urlOf = async () => (await succeed(user.get(`/tickets/${encodeURIComponent('a/b #1')}`))).url

  await succeed(
    user.post('/customers', {
      name: 'Acme',
      hourlyRate: 100,
      currency: 'USD',
      projects: ['shop'],
      ticketUrl: 'https://acme.example/{ticket}',
    }),
  )
  expect(await urlOf()).toBe('https://acme.example/a%2Fb%20%231')
  for (const url of ['javascript:alert(1)//{ticket}', 'ftp://x.example/{ticket}', 'https://x.example/'])
    expect((await user.put('/ticket-settings/links', { project: 'shop', url })).body.field).toBe('url')
  await succeed(
    user.put('/ticket-settings/links', { project: 'shop', url: 'http://own.example/?t={ticket}' }),
  )

  const merge = await succeed(user.post('/corrections', { kind: 'merge', from: 'shop', into: 'api' }))
  expect(await ticketsOf(user)).toEqual({ 'a/b #1': 25 })
  expect(await urlOf()).toBe('http://own.example/?t=a%2Fb%20%231')
  expect((await succeed(user.get('/ticket-settings'))).links).toMatchObject([{ project: 'api' }])
  await succeed(user.delete(`/corrections/${merge.id}`))
  expect(await ticketsOf(user)).toEqual({ 'a/b #1': 20 })

  const other = await stint.signUp()
  expect((await other.delete('/ticket-settings/branches?project=shop&branch=UTF-8')).status).toBe(404)
  await succeed(user.delete('/ticket-settings/branches?project=shop&branch=UTF-8'))
  expect(await ticketsOf(user)).toEqual({ 'a/b #1': 20, 'UTF-8': 10 })
})

test('added and moved time takes a ticket, and keeps it through a later move', async () => {
  const { stint, user } = await startWithUser()
  await user.send([
    ...work('09:00', 30, 'ACME-1'),
    ...work('09:00', 10, 'main', 'shop', { ai_session: 's1' }),
  ])
  const correct = body => succeed(user.post('/corrections', body))
  await correct({ kind: 'add', ...between('10:00', '10:15'), project: 'shop', ticket: 'acme-1' })
  const within = { kind: 'move', ...between('09:00', '09:10'), from: 'shop', project: 'shop' }
  expect((await user.post('/corrections', within)).body.code).toBe('same_project')
  expect((await user.post('/corrections', { ...within, ticket: 'A-1', agentSession: 's1' })).body.field).toBe(
    'ticket',
  )
  const given = await correct({ ...within, ticket: 'OPS-2' })
  expect(given).toMatchObject({
    hasMatch: true,
    effect: { tickets: [{ ticket: 'OPS-2', after: 10 * MINUTE }] },
  })
  expect(await ticketsOf(user)).toEqual({ 'ACME-1': 35, 'OPS-2': 10 })

  const move = await correct({ kind: 'move', ...between('08:00', '11:00'), project: 'elsewhere' })
  expect(await ticketsOf(user)).toEqual({ 'ACME-1': 35, 'OPS-2': 10 })
  const stretch = await succeed(
    user.get('/timeline/stretch?start=2026-03-12T08:00:00Z&end=2026-03-12T11:00:00Z'),
  )
  expect(stretch).toMatchObject({
    movedDuration: 45 * MINUTE,
    tickets: [{ name: 'ACME-1' }, { name: 'OPS-2' }],
  })
  await succeed(user.delete(`/corrections/${move.id}`))
  expect(await stint.dump()).not.toContain('elsewhere')
  await succeed(user.delete(`/corrections/${given.id}`))
  expect(await ticketsOf(user)).toEqual({ 'ACME-1': 45 })
  expect(await verifyTimeline(stint.services, user.id)).toEqual([])
})

test('totals and pieces agree on tickets, and deleting a project takes none from another', async () => {
  const stint = await startStint()
  const project = fc.constantFrom('hush', 'shop', 'blog')
  const correction = fc
    .tuple(
      fc.nat(5),
      fc.integer({ min: 1, max: 6 }),
      fc.record(
        {
          kind: fc.constantFrom('move', 'move', 'add'),
          project,
          from: project,
          ticket: fc.constantFrom('A-1', 'B-2'),
        },
        { requiredKeys: ['kind', 'project'] },
      ),
    )
    .map(([from, length, fields]) => {
      const [start, end] = [from, from + length].map(step => new Date((at('09:00') + step * 300) * 1000))
      return { ...fields, start, end }
    })

  async function piecesOf(user) {
    const resolver = await readTicketResolver(stint.db, user.id)
    const pieces = await readPieces(stint.db, await readTimeline(stint.db, user.id), {
      startMs: 0,
      endMs: 2 ** 42,
    })
    return pieces.map(piece => ({ ...piece, ticket: resolver(piece) })).filter(piece => piece.ticket)
  }
  const property = fc.asyncProperty(
    fc.array(correction, { minLength: 2, maxLength: 5 }),
    async corrections => {
      const user = await stint.signUp()
      await user.send([...work('09:00', 10, 'main', 'hush'), ...work('09:15', 15, 'main')])
      for (const each of corrections) await user.post('/corrections', each)
      const before = await piecesOf(user)
      const minutes = {}
      for (const { ticket, startMs, endMs } of before)
        minutes[ticket] = (minutes[ticket] ?? 0) + (endMs - startMs) / MINUTE
      expect(await ticketsOf(user)).toEqual(minutes)

      await eraseProject(user, 'hush')
      const after = await piecesOf(user)
      for (const { startMs, ticket } of before.filter(piece => piece.names.project !== 'hush'))
        expect(after.find(piece => piece.startMs <= startMs && startMs < piece.endMs)?.ticket).toBe(ticket)
      expect(await verifyTimeline(stint.services, user.id)).toEqual([])
    },
  )
  await fc.assert(property, { seed: 19, numRuns: runsOf(25) })
}, 120_000)

test('settings and tickets are exported and imported, and erased with the time that they name', async () => {
  const { stint, user } = await startWithUser()
  await user.send([
    ...work('09:00', 20, 'secret-plan'),
    ...work('11:00', 10, 'half-left'),
    ...work('13:00', 10, 'half-left'),
    ...work('14:00', 5, 'hidden-work', 'hush'),
  ])
  await succeed(user.put('/ticket-settings', { prefixes: ['OPS'] }))
  for (const [project, branch] of [
    ['shop', 'secret-plan'],
    ['shop', 'half-left'],
    ['shop', 'not-begun'],
    ['hush', 'hidden-work'],
  ])
    await succeed(user.put('/ticket-settings/branches', { project, branch, ticket: `For ${branch}` }))
  await succeed(user.put('/ticket-settings/links', { project: 'hush', url: 'https://hush.example/{ticket}' }))
  await succeed(
    user.post('/corrections', {
      kind: 'add',
      ...between('16:00', '16:30'),
      project: 'hush',
      ticket: 'HUSH-1',
    }),
  )

  const { stint: elsewhere, user: copy } = await startWithUser()
  const file = await exportedText(stint, user)
  for (let round = 0; round < 2; round++) expect((await importFile(elsewhere, copy, file)).rejected).toBe(0)
  expect(await succeed(copy.get('/ticket-settings'))).toEqual(await succeed(user.get('/ticket-settings')))
  expect(await ticketsOf(copy)).toEqual(await ticketsOf(user))

  await succeed(user.post('/timeline/erase', between('08:00', '12:00')))
  await eraseProject(user, 'hush')
  expect(await stint.dump()).not.toMatch(/secret-plan|hush|hidden-work/i)
  expect((await succeed(user.get('/ticket-settings'))).branches.map(each => each.branch)).toEqual([
    'half-left',
    'not-begun',
  ])
  await succeed(user.delete('/user/account'))
  expect(await stint.dump()).not.toMatch(/half-left|OPS/)
})

test('a plan limits the history of tickets', async () => {
  const { stint, user } = await startWithUser()
  await user.send([...work('2026-01-05T09:00:00Z', 20, 'ACME-1'), ...work('09:00', 10, 'ACME-1')])
  await endTrial(stint, user)
  const shown = { duration: 10 * MINUTE }
  expect((await user.get('/tickets?period=all&project=shop')).body).toMatchObject({
    data: [shown],
    shownFrom: '2026-02-11',
  })
  expect(await succeed(user.get('/tickets/ACME-1'))).toMatchObject({ ...shown, shownFrom: '2026-02-11' })
})
