import { expect, test } from 'vitest'
import { createResetLink } from '../../../server/core/accounts/password-reset'
import { readUser } from '../../../server/core/accounts/users'
import { CARD_LINK_EXTRAS, CARD_LINKS_MAX } from '../../../src/shared/card-links'
import { exportedText } from '../../support/import-runs'
import { markPublic, projectPath, tenMinutesOn } from '../../support/profiles'
import { PASSWORD, startStint } from '../../support/stint'
import { getAt, minutesOf, read, startWithAna } from '../../support/wakatime'
import { data, refusalOf, startWithAdmin } from '../admin/support'
import { endTrial } from '../tickets/support'

const CARDS = [
  '/api/v1/badges/{}/time.svg',
  '/api/v1/badges/{}/languages.svg',
  '/api/v1/badges/{}/shields.json',
  '/api/v1/users/{}/stats?is_including_today=true',
  '/api/v1/users/{}/stats/last_7_days',
  '/api/v1/users/{}/summaries?range=last_7_days',
  '/api/v1/users/{}/all_time_since_today',
  '/api/v1/users/{}/projects',
  '/api/compat/shields/v1/{}/interval:any',
  '/api/badge/{}/interval:any/language:Go',
  '/api/activity/chart/{}.svg',
]

const makeLink = (user, shows = undefined) => data(user.post('/user/card-links', { name: 'README', shows }))

async function cardsOf(stint, name) {
  const answers = await Promise.all(CARDS.map(path => getAt(stint, path.replace('{}', name))))
  return answers.map(({ statusCode, headers, body }) => [statusCode, headers['cache-control'], body])
}

test('a link shows exactly what the public profile would, and more only by choice', async () => {
  const { stint, user } = await startWithAna()
  await markPublic(user, 'shop')
  await user.put(await projectPath(user, 'secret'), { labels: ['work'] })
  await user.send(tenMinutesOn('2024-05-05'))
  const whenPublic = await cardsOf(stint, 'ana')
  expect(whenPublic.map(([status, caching]) => `${status} ${caching}`)).toEqual(
    CARDS.map(() => '200 no-cache, no-store'),
  )
  await user.put('/user/settings', {
    privacy: { profileVisibility: 'private', showStats: false, showEmail: true },
  })

  const { token } = await makeLink(user)
  expect(await cardsOf(stint, token)).toEqual(whenPublic)
  expect(await cardsOf(stint, 'ana')).toEqual(await cardsOf(stint, 'nobody'))
  expect((await read(stint, `/users/${token}`)).data).toMatchObject({ email: null, timezone: null })
  expect((await stint.get(`/profiles/${token}`)).status).toBe(404)
  expect((await stint.get(`/users/${token}/heartbeats?date=today`)).status).toBe(401)
  expect((await getAt(stint, '/api/v1/users/current/stats', { key: token })).statusCode).toBe(401)

  const asked = {
    projects: '?project=secret',
    labels: '?label=work',
    editors: '?editor=Neovim',
    operatingSystems: '?operating_system=Linux',
    machines: '?machine=laptop',
    olderDays: '/2024',
  }
  for (const extra of CARD_LINK_EXTRAS) {
    const link = await makeLink(user, [extra])
    const shown = []
    for (const [name, end] of Object.entries(asked))
      if ((await stint.get(`/users/${link.token}/stats${end}`)).status === 200) shown.push(name)
    // A label can be asked for wherever all of its projects are shown.
    expect(shown).toEqual(extra === 'projects' ? [extra, 'labels'] : [extra])
  }

  const wide = await makeLink(user, CARD_LINK_EXTRAS)
  const { data: stats } = await read(stint, `/users/${wide.token}/stats/last_7_days`)
  expect([stats.projects, stats.machines].map(minutesOf)).toEqual([
    { secret: 17, shop: 12 },
    { laptop: 17, tower: 12 },
  ])
  expect(JSON.stringify(await cardsOf(stint, wide.token))).not.toMatch(
    /merger|a\.ts|New_York|react|Debugging/,
  )

  await endTrial(stint, user)
  expect((await read(stint, `/users/${wide.token}/stats`)).data.shown_from).toBe('2026-02-11')
  expect(await cardsOf(stint, token)).toEqual(whenPublic)
})

test('a link ends with its revocation, a suspension, a reset or its account, and leaves no token behind', async () => {
  const { stint, root, ada, signIn, audit } = await startWithAdmin()
  const gone = await cardsOf(stint, 'nobody')
  const works = async ({ token }) => (await stint.get(`/badges/${token}/time.svg`)).status === 200
  const [first, second] = [await makeLink(ada), await makeLink(ada, ['editors'])]
  expect(await works(first)).toBe(true)
  expect((await data(ada.get('/user/card-links'))).filter(link => link.lastUsedAt)).toMatchObject([
    { id: first.id },
  ])

  expect(await refusalOf(root.delete(`/user/card-links/${first.id}`))).toBe('404 not_found')
  await data(ada.delete(`/user/card-links/${first.id}`))
  expect(await cardsOf(stint, first.token)).toEqual(gone)

  const { key } = await data(ada.post('/user/api-keys', { name: 'Script', scopes: ['read', 'manage'] }))
  expect(await refusalOf(stint.get('/user/card-links', undefined, { authorization: `Bearer ${key}` }))).toBe(
    '403 sign_in_needed',
  )
  const exported = await exportedText(stint, ada)
  expect(exported).toContain('"kind":"cardLink"')
  expect(JSON.stringify([exported, stint.logs, await audit()])).not.toContain(second.token.slice(5))

  await data(root.post('/admin/users/ada/suspend'))
  expect(await cardsOf(stint, second.token)).toEqual(gone)
  await data(root.post('/admin/users/ada/resume'))
  expect(await works(second)).toBe(true)

  const { url } = await createResetLink(
    stint.services,
    await readUser(stint.db, ada.id),
    'https://stint.example.com',
  )
  const proof = Object.fromEntries(new URLSearchParams(new URL(url).hash.slice(1)))
  await data(stint.post('/user/reset-password', { ...proof, newPassword: PASSWORD, revokeApiKeys: true }))
  expect(await works(second)).toBe(false)
  for (const action of ['card_link_created', 'card_link_revoked'])
    expect(await audit(`action=${action}`)).toHaveLength(2)

  const again = await stint.asUser((await signIn('ada')).body.token)
  const links = []
  while (links.length < CARD_LINKS_MAX) links.push(await makeLink(again))
  expect(await refusalOf(again.post('/user/card-links', { name: 'One more' }))).toBe('409 limit_reached')
  await data(again.delete('/user/account'))
  expect(await cardsOf(stint, links[0].token)).toEqual(gone)
  expect(await stint.dump()).not.toContain(links[0].token)
})

test('a server that is made private shows no link, and makes none', async () => {
  const { stint, ada } = await startWithAdmin()
  const { token } = await makeLink(ada)
  await stint.app.close()
  const closed = await startStint({ storage: stint.storage, env: { STINT_PRIVATE: 'on' } })
  expect((await cardsOf(closed, token)).map(([status]) => status)).toEqual(CARDS.map(() => 401))
  const again = await closed.asUser(ada.token)
  expect(await refusalOf(again.post('/user/card-links', { name: 'README' }))).toBe('409 conflict')
})
