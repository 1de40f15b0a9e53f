import { expect, test, vi } from 'vitest'
import { notify } from '../../../server/core/notify/notify'
import { ACHIEVEMENT_EARNED } from '../../../server/features/profiles/notices'
import { beat } from '../../support/heartbeats'
import { notifyOfMachine } from '../../support/notifications'
import { NOW, startStint, startWithUser } from '../../support/stint'
import { until } from '../../support/until'

const listOf = async (user, query = '') => (await user.get(`/notifications${query}`)).body
const messagesOf = async (user, query) => (await listOf(user, query)).data.map(({ message }) => message)
const from = machine => ({ 'x-machine-name': machine })

test('the first heartbeat of each machine notifies once, live, on whichever server', async () => {
  const { stint, user } = await startWithUser()
  const { received } = await user.connect()
  await user.plugin.post('/users/current/heartbeats.bulk', [{ entity: '' }], from('only-rejected'))
  await user.send([beat('10:00')], from('laptop'))
  await until('the socket hears of it', () => received('notificationsChanged').length > 0)
  expect(received('notificationsChanged')).toEqual([{ unread: 1 }])
  expect((await listOf(user)).data).toEqual([
    {
      _id: expect.any(String),
      kind: 'machine',
      message: 'First heartbeat received from laptop',
      link: '/app/profile',
      read: false,
      createdAt: new Date(NOW).toISOString(),
    },
  ])

  const elsewhere = await (await startStint({ storage: stint.storage })).asUser(user.token)
  await elsewhere.send([beat('10:01')], { ...from('laptop'), 'user-agent': 'another editor' })
  await elsewhere.send([beat('10:02')])
  expect(await messagesOf(user)).toEqual([
    'First heartbeat received from a machine with no name',
    'First heartbeat received from laptop',
  ])
})

test('names that aliases join are announced as one machine, under the name that is shown', async () => {
  const { user } = await startWithUser()
  await user.send([beat('10:00')], from('laptop'))
  for (const [name, into] of [
    ['laptop', 'Work'],
    ['c0ffee', 'Work'],
    ['f00d', 'Home'],
  ])
    await user.post('/aliases', { kind: 'machine', from: name, into })
  for (const machine of ['c0ffee', 'Work', 'f00d', 'Home']) await user.send([beat('10:01')], from(machine))
  expect(await messagesOf(user)).toEqual([
    'First heartbeat received from Home',
    'First heartbeat received from laptop',
  ])
})

test('an upload from a known machine costs no transaction beyond its own', async () => {
  const { stint, user } = await startWithUser()
  await user.send([beat('10:00')], from('laptop'))
  const transaction = vi.spyOn(stint.db, 'transaction')
  await user.send([beat('10:01')], from('laptop'))
  expect(transaction).toHaveBeenCalledTimes(1)
})

test('a notice is stored once, and worded in the language of the moment', async () => {
  const { stint, user } = await startWithUser()
  const earn = userId =>
    notify(stint.services, userId, 'earned', ACHIEVEMENT_EARNED, { achievement: 'firstHour' })
  await Promise.all([earn(user.id), earn(user.id), earn(user.id + 1)])
  expect(await messagesOf(user)).toEqual(['Achievement earned: First Hour'])
  await user.put('/user/settings', { language: 'de' })
  expect(await messagesOf(user)).toEqual(['Erfolg freigeschaltet: Erste Stunde'])
  expect(await messagesOf(user, '?language=es')).toEqual(['Logro conseguido: Primera hora'])
})

test('pages, and marks one or all as read, for their owner only', async () => {
  const { stint, user } = await startWithUser()
  const other = await stint.signUp()
  for (const machine of ['a', 'b', 'c']) await notifyOfMachine(stint, user, machine)
  await notifyOfMachine(stint, other, 'a')

  const first = await listOf(user, '?limit=2')
  const second = await listOf(user, `?limit=2&cursor=${first.nextCursor}`)
  expect([...first.data, ...second.data].map(({ message }) => message.at(-1))).toEqual(['c', 'b', 'a'])
  expect([first.unread, second.nextCursor]).toEqual([3, null])
  expect((await user.get('/notifications?limit=101')).body.message).toBe('Limit must be at most 100')

  const read = `/notifications/${first.data[0]._id}/read`
  expect((await other.put(read)).status).toBe(404)
  for (const id of ['x', '99999999999'])
    expect((await user.put(`/notifications/${id}/read`)).status).toBe(404)
  expect([(await user.put(read)).status, (await user.put(read)).status]).toEqual([200, 200])
  expect((await listOf(user)).data.map(each => each.read)).toEqual([true, false, false])

  await user.put('/notifications/read')
  expect([(await listOf(user)).unread, (await listOf(other)).unread]).toEqual([0, 1])
})
