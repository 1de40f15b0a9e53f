import { expect, test } from 'vitest'
import { beats } from '../../support/heartbeats'
import { read } from '../../support/wakatime'
import { data, startTeam } from '../teams/support'

test('a team is a private leaderboard, which shows only what its members share', async () => {
  const { stint, ada, bob, url, join } = await startTeam()
  const path = `/users/current/leaderboards/${url.split('/').at(-1)}`
  expect((await bob.plugin.get(path)).status).toBe(404)
  await ada.send(beats('10:00', 2, 720, 'shop', { language: 'Haskell' }))
  await data(ada.put(`${url}/sharing`, { languages: true, projects: [] }))
  await data(join(bob, { languages: false, delayed: true, projects: [] }))
  const ranks = async query =>
    (await read(bob.plugin, path + query)).data.map(({ rank, user, running_total: time }) => [
      rank,
      user.username,
      time.total_seconds / 60,
      time.languages.map(({ name }) => name),
    ])

  expect((await read(ada.plugin, '/users/current/leaderboards')).data).toMatchObject([
    { name: 'Crew', members_count: 2, can_edit: true, has_available_seat: true },
  ])
  expect(await ranks('')).toEqual([
    [1, 'ada', 12, ['Haskell']],
    [2, 'bob', 10, []],
  ])
  expect((await read(bob.plugin, path)).current_user).toMatchObject({ rank: 2, page: 1 })
  expect(await ranks('?language=typescript')).toEqual([])
  expect(await ranks('?language=haskell')).toEqual([[1, 'ada', 12, ['Haskell']]])
  expect((await stint.get('/users/ada/leaderboards')).status).toBe(401)
})
