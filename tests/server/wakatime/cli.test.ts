import { expect, test } from 'vitest'
import { at, minutes } from '../../support/heartbeats'
import { startWithUser } from '../../support/stint'

// Requests have the form in which wakatime-cli 1.90.0 sends them, and answers are held to what it decodes.
const USER_AGENT = 'wakatime/v1.90.0 (linux-6.8.0-x86_64) go1.26.8 neovim/1004 vim-wakatime/11.2.0'
const BATCH_SIZE = 25
const UUID_V4 = /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/

const heartbeat = (time, fields) => ({
  branch: 'main',
  category: 'coding',
  entity: '/home/ana/shop/src/a.go',
  type: 'file',
  language: 'Go',
  project: 'shop',
  project_root_count: 4,
  time,
  user_agent: USER_AGENT,
  ...fields,
})

test('an offline queue drains behind a newer heartbeat, and the status bar and a goal agree on it', async () => {
  const { user } = await startWithUser()
  const queue = Array.from({ length: 60 }, (_, minute) => heartbeat(at('10:00') + minute * 60))
  // The CLI passes on whatever a plugin gives it.
  queue[7].line_additions = -3
  queue[8].time *= 1000
  const visit = { entity: 'example.org', type: 'domain', project: '', branch: '', category: 'browsing' }
  await user.send([heartbeat(at('11:00'), visit)], { 'x-machine-name': 'Zo%C3%AB+box' })
  // It escapes the machine's name once more for each batch of a run.
  let machine = 'Zo%C3%AB+box'
  for (let start = 0; start < queue.length; start += BATCH_SIZE) {
    await user.send(queue.slice(start, start + BATCH_SIZE), { 'x-machine-name': machine })
    machine = encodeURIComponent(machine)
  }
  expect(minutes((await user.stats()).machineStats)).toEqual({ 'Zoë box': 60 })

  const today = (await user.plugin.get('/users/current/statusbar/today')).body.data
  const { id } = (await user.post('/goals', { kind: 'atLeast', period: 'day', target: 7_200_000 })).body.data
  const goal = (await user.plugin.get(`/users/current/goals/${id}`)).body.data
  expect([today.grand_total.text, goal.chart_data.at(-1).actual_seconds_text]).toEqual(['1 hr', '1 hr'])
  // It refuses a key or a goal's id of any other form, without asking the server.
  for (const value of [user.key, id]) expect(value).toMatch(UUID_V4)
})
