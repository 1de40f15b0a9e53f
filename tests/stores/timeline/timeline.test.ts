import { expect, test } from 'vitest'
import { instantOf, wallTimeOf } from '../../../src/stores/timeline/clock'
import { agentBeat, agentBeats, agentStats } from '../../support/agents'
import { at, beat, beats, MINUTE, minutes } from '../../support/heartbeats'
import { NOW } from '../../support/stint'
import { until } from '../../support/until'
import { openPage, ready, show } from '../support'

const ms = time => at(time) * 1000

test('a typed time is read on the clocks of that day', () => {
  const day = (date, timezone, start, end) => ({ date, timezone, start, end })
  const spring = day('2026-03-29', 'Europe/Berlin', '2026-03-28T23:00Z', '2026-03-29T22:00Z')
  const autumn = day('2026-10-25', 'Europe/Berlin', '2026-10-24T22:00Z', '2026-10-25T23:00Z')
  const beforeNoMidnight = day('2026-09-05', 'America/Santiago', '2026-09-05T04:00Z', '2026-09-06T04:00Z')
  for (const [bounds, clock, side, near, expected] of [
    [spring, '01:30', 'startMs', spring.start, '2026-03-29T00:30Z'],
    [spring, '03:30:15', 'startMs', spring.start, '2026-03-29T01:30:15Z'],
    [spring, '02:30', 'startMs', spring.start, 'skipped'],
    [spring, '', 'endMs', spring.start, 'empty'],
    [spring, '00:00', 'startMs', spring.end, spring.start],
    [spring, '00:00', 'endMs', spring.start, spring.end],
    [autumn, '02:30', 'startMs', autumn.start, '2026-10-25T00:30Z'],
    [autumn, '02:30', 'startMs', autumn.end, '2026-10-25T01:30Z'],
    [beforeNoMidnight, '01:00', 'endMs', beforeNoMidnight.start, '2026-09-05T05:00Z'],
    [beforeNoMidnight, '00:00', 'endMs', beforeNoMidnight.start, beforeNoMidnight.end],
  ])
    expect(instantOf(bounds, clock, side, Date.parse(near)), `${bounds.date} ${clock}`).toBe(
      Date.parse(expected),
    )
  for (const [side, date] of [
    ['startMs', '2026-10-25'],
    ['endMs', '2026-10-24'],
  ])
    expect(wallTimeOf(autumn.timezone, Date.parse(autumn.start), side)).toEqual({ date, clock: '00:00:00' })
})

async function openTimeline(search = '') {
  const page = await openPage({ now: NOW })
  const user = await page.signIn()
  await user.send([...beats('09:00', 3, 600), ...beats('09:30', 2, 600, 'blog')])
  const stores = {
    ...(await import('../../../src/stores/timeline/timeline')),
    ...(await import('../../../src/stores/timeline/selection')),
    ...(await import('../../../src/stores/timeline/draft')),
    ...(await import('../../../src/stores/timeline/history')),
    ...(await import('../../../src/stores/timeline/agent-lanes')),
  }
  stores.$history = stores.dayHistory.$list
  const { $connection } = await import('../../../src/stores/core/socket')
  page.$route.open(`/app/timeline${search}`)
  for (const name of ['$day', '$selection', '$details', '$history', '$shownPreview', '$draftProblem'])
    show(stores[name])
  await until('the socket connects', () => $connection.get() === 'connected')
  const previewed = async () => {
    await until('the effect is shown', () => stores.$shownPreview.get() !== null)
    return stores.$shownPreview.get()
  }
  return { ...page, ...stores, user, previewed, day: await ready(stores.$day) }
}

test('the address selects a stretch, which follows new work and stays behind on its day', async () => {
  const { user, $day, $selection, $details, select, stepDate } =
    await openTimeline('?at=2026-03-12T09:30:00Z')
  expect($selection.get()).toMatchObject({ project: 'blog', startMs: ms('09:30'), endMs: ms('09:40') })
  await user.send([beat('09:45', 'blog')])
  await ready($details, details => details?.duration === 15 * MINUTE)

  select({ project: '', startMs: ms('09:20'), endMs: ms('09:35') })
  await ready($details, details => details?.projects.length === 2)
  stepDate(-1)
  await ready($day, day => day.date === '2026-03-11')
  expect($selection.get()).toBeNull()
})

test('only a change whose effect has been shown is applied, and undoing it restores the day', async () => {
  const { day, $day, $history, $selection, $draft, previewed, ...page } = await openTimeline()
  page.select({ project: 'shop', startMs: ms('09:20'), endMs: ms('09:40') })
  page.correctSelection(day, 'move')
  page.editDraft({ target: 'typo' })
  await previewed()
  page.editDraft({ target: 'blog' })
  await page.applyDraft()
  expect((await page.user.get('/corrections')).body.total).toBe(0)

  expect((await previewed()).effect.projects).toContainEqual({
    project: 'blog',
    before: 10 * MINUTE,
    after: 20 * MINUTE,
  })
  page.editDraft({ note: 'Wrong window' })
  await page.applyDraft()
  expect([$draft.get(), $selection.get().project]).toEqual([null, 'blog'])
  await ready($day, ({ lanes }) => lanes.every(lane => lane.duration === 20 * MINUTE))

  const [undone] = (await ready($history, list => list.total === 1)).data
  expect(undone.note).toBe('Wrong window')
  page.openDraft({ kind: 'undo', undone })
  await previewed()
  await page.applyDraft()
  await ready($history, list => list.total === 0)
  expect((await ready($day)).lanes).toEqual(day.lanes)
})

test('a change that matches nothing cannot be applied', async () => {
  const { day, user, toasts, openDraft, previewed, applyDraft } = await openTimeline()
  const when = { timezone: day.timezone, span: { startMs: ms('12:00'), endMs: ms('13:00') } }
  for (const draft of [
    { kind: 'merge', source: 'shpo', target: 'blog' },
    { kind: 'move', when, target: 'blog' },
    { kind: 'remove', when },
    { kind: 'erase', when, isUnderstood: true },
  ]) {
    openDraft(draft)
    expect((await previewed()).hasMatch).toBe(false)
    await applyDraft()
  }
  expect([(await user.get('/corrections')).body.total, toasts]).toEqual([0, []])
})

test('erasing a selected meeting spares the work under it, and a new range takes back the confirmation', async () => {
  const { user, toasts, $day, $draft, $canApply, previewed, ...page } = await openTimeline()
  await user.post('/corrections', {
    kind: 'add',
    start: '2026-03-12T09:10:00Z',
    end: '2026-03-12T09:20:00Z',
    project: 'shop',
  })
  const day = await ready($day, ({ lanes }) => lanes[0].stretches.length === 3)
  page.select(page.stretchesInOrder(day).find(({ added }) => added))
  page.correctSelection(day, 'erase')
  const { when } = $draft.get()
  page.editDraft({ isUnderstood: true })
  page.editDraft({ when: { ...when, span: { ...when.span, endMs: ms('09:30') } } })
  expect([(await previewed()).erased.heartbeats, $canApply.get()]).toEqual([2, false])

  page.editDraft({ when })
  page.editDraft({ isUnderstood: true })
  await previewed()
  await page.applyDraft()
  expect(toasts).toEqual(['Added time erased'])
  expect((await ready($day, ({ lanes }) => lanes[0].stretches.length === 1)).lanes[0]).toMatchObject({
    duration: 30 * MINUTE,
    stretches: [{ added: null }],
  })
})

test('an overnight suspect session is trimmed past midnight, and its meeting stays', async () => {
  const { user, $suspects, $draft, previewed, day, ...page } = await openTimeline()
  await user.send(beats('2026-03-11T18:00:00', 73, 600, 'night'))
  await user.post('/corrections', {
    kind: 'add',
    start: '2026-03-12T01:00:00Z',
    end: '2026-03-12T02:00:00Z',
    project: 'calls',
  })
  const sessions = await ready(show($suspects), all => all.length === 1)
  const span = { startMs: ms('00:00'), endMs: ms('06:00') }
  expect(page.pastMidnight(sessions, day, span)).toEqual({ ...span, startMs: ms('2026-03-11T18:00:00') })

  page.removeSuspect(sessions[0])
  const { when } = $draft.get()
  const startMs = instantOf({ timezone: day.timezone, date: '2026-03-11' }, '20:00', 'startMs', 0)
  page.editDraft({ when: { ...when, span: { ...when.span, startMs } } })
  expect((await previewed()).effect.projects).toEqual([{ project: 'night', before: 540 * MINUTE, after: 0 }])
  await page.applyDraft()
  expect(minutes((await user.stats()).projectStats)).toMatchObject({ night: 120, calls: 60 })
})

test('a refusal is shown at its field, and the draft is kept', async () => {
  const { day, correctSelection, editDraft, $draft, $draftProblem } = await openTimeline()
  correctSelection(day, 'merge')
  editDraft({ source: 'shop', target: 'shop' })
  await until('the merge is refused', () => $draftProblem.get() !== null)
  expect([$draftProblem.get().field, $draft.get().target]).toEqual(['target', 'shop'])
})

test('each refusal has its own words in another language', async () => {
  const { day, user, openDraft, closeDraft, $draftProblem } = await openTimeline()
  const { $chosenLanguage } = await import('../../../src/i18n/locale')
  const { $serverText } = await import('../../../src/i18n/server-text')
  await user.post('/corrections', { kind: 'merge', from: 'old', into: 'shop' })
  $chosenLanguage.set('de')
  show($serverText)
  await until('German has loaded', () => $serverText.get()('Goal not found') === 'Ziel nicht gefunden')
  const when = (start, end) => ({ timezone: day.timezone, span: { startMs: ms(start), endMs: ms(end) } })
  for (const [draft, field, words] of [
    [{ kind: 'merge', source: 'shop', target: 'SHOP' }, 'target', 'mit sich selbst'],
    [{ kind: 'merge', source: 'shop', target: 'old' }, 'target', 'Zielprojekt'],
    [{ kind: 'merge', source: 'old', target: 'blog' }, 'source', 'mit einem anderen'],
    [{ kind: 'move', source: 'shop', target: 'old', when: when('09:00', '09:10') }, 'target', 'gehört schon'],
    [{ kind: 'add', target: 'shop', when: when('23:00', '23:30') }, 'start', 'Zukunft'],
    [{ kind: 'merge', source: 'shop', target: '<<LAST_PROJECT>>' }, 'target', 'Platzhalter'],
  ]) {
    closeDraft()
    openDraft(draft)
    await until(`the draft is refused: ${words}`, () => $draftProblem.get() !== null)
    expect($draftProblem.get()).toEqual({ field, message: expect.stringContaining(words) })
  }
})

test('a rename that changes only capitals respells the project', async () => {
  const { user, openDraft, $draft } = await openTimeline()
  const { $respelling, respell } = await import('../../../src/stores/timeline/respell')
  show($respelling)
  openDraft({ kind: 'merge', source: 'shop', target: ' SHOP ' })
  await until('the projects have loaded', () => $respelling.get() !== null)
  await respell()
  expect($draft.get()).toBeNull()
  expect(Object.keys((await user.stats()).projectStats)).toContain('SHOP')
})

test('a name that was merged away is not offered as a free one', async () => {
  const { user, openDraft, closeDraft, previewed, $draft } = await openTimeline()
  const { targetHint } = await import('../../../src/stores/timeline/target')
  await user.post('/corrections', { kind: 'merge', from: 'old', into: 'shop' })
  const projects = (await user.get('/projects')).body.data
  for (const [target, hint] of [
    ['new', 'will be renamed'],
    ['SHOP', 'the two become one'],
    ['old', 'now counts as shop'],
  ]) {
    closeDraft()
    openDraft({ kind: 'merge', source: 'blog', target })
    const preview = await previewed()
    expect(targetHint($draft.get(), projects, preview)).toContain(hint)
  }
})

test('a removal across midnight is marked on both days', async () => {
  const { user, stepDate, $removals } = await openTimeline()
  const [start, end] = ['2026-03-11T23:00:00Z', '2026-03-12T09:10:00Z']
  await user.post('/corrections', { kind: 'remove', start, end })
  show($removals)
  await until('the removal is marked', () => $removals.get().length === 1)
  expect($removals.get()).toMatchObject([{ startMs: ms('00:00'), endMs: ms('09:10') }])
  stepDate(-1)
  await until('the day before is shown', () => $removals.get()[0]?.startMs === Date.parse(start))
  expect($removals.get()[0].endMs).toBe(ms('00:00'))
})

test('a crowded day shows its longest agent sessions and the linked one, which is selected and grows', async () => {
  const page = await openTimeline('?date=2026-03-12&agent=s0')
  const { user, $shownAgentLanes, $selection, $details } = page
  const shownIds = () => $shownAgentLanes.get().map(({ id }) => id)
  show($shownAgentLanes)
  expect([shownIds(), $selection.get()]).toEqual([[], null])

  await user.send(Array.from({ length: 11 }, (_, n) => agentBeats(`10:${10 + n}`, 2, 60 + n, `s${n}`)).flat())
  await ready($details, details => details?.duration === MINUTE)
  expect(shownIds()).toEqual([0, 3, 4, 5, 6, 7, 8, 9, 10].map(n => `s${n}`))
  page.$showsAllAgents.set(true)
  expect(shownIds()).toHaveLength(11)

  await user.send([agentBeat('10:15', 's0', { ai_output_tokens: 9 })])
  await ready($details, details => details?.duration === 5 * MINUTE && details.usage.outputTokens === 9)
  page.stepDate(-1)
  expect(page.$linkedAgent.get()).toBeUndefined()
})

test("a selection of an agent's time corrects that session alone", async () => {
  const { user, $day, $selection, $agentLanes, previewed, ...page } = await openTimeline()
  await user.send(
    ['one', 'two'].flatMap(id => agentBeats('09:00', 2, 600, id, { ai_input_tokens: 5 }, 'shop')),
  )
  const day = await ready($day, ({ agents }) => agents.lanes.length === 2)
  const [one, two] = $agentLanes.get().map(lane => lane.stretches[0])
  page.select(two)
  page.extendSelection(one)
  const [own] = page.stretchesInOrder(day)
  expect([one, two, own].map(stretch => page.touches($selection.get(), stretch))).toEqual([
    true,
    false,
    false,
  ])

  page.correctSelection(day, 'remove')
  expect((await previewed()).effect).toMatchObject({
    projects: [],
    agents: { projects: [{ project: 'shop', before: 20 * MINUTE, after: 10 * MINUTE }] },
  })
  await page.applyDraft()
  const after = await ready($day, ({ agents }) => agents.total === 10 * MINUTE)
  expect([after.total, page.$removals.get(), $selection.get().agent]).toEqual([day.total, [], 'one'])
  expect((await agentStats(user)).summary.inputTokens).toBe(10)

  page.correctSelection(after, 'add')
  expect(page.$draft.get().agent).toBeUndefined()
})

test("an unknown agent session's refusal and the name of prompting are translated", async () => {
  const { day, openDraft, $draftProblem } = await openTimeline()
  const { $chosenLanguage } = await import('../../../src/i18n/locale')
  const { $labels } = await import('../../../src/stores/core/labels')
  $chosenLanguage.set('de')
  show($labels)
  await until('German has loaded', () => $labels.get().file('Prompting') === 'Prompts schreiben')
  openDraft({
    kind: 'remove',
    when: { timezone: day.timezone, span: { startMs: ms('09:00'), endMs: ms('10:00') } },
    agent: { id: 'gone' },
  })
  await until('the draft is refused', () => $draftProblem.get() !== null)
  expect($draftProblem.get().message).toContain('Agentensitzung')
})
