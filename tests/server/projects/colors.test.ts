import { expect, test } from 'vitest'
import { PROJECT_COLORS } from '../../../src/shared/project-colors'
import { beats } from '../../support/heartbeats'
import { exportedText, importFile } from '../../support/import-runs'
import { startWithUser } from '../../support/stint'

const { violet, amber, mint } = PROJECT_COLORS

async function colorsOf(user) {
  const { data } = (await user.get('/project-colors')).body
  return Object.fromEntries(data.map(({ name, color }) => [name, color]))
}

test('a colour stays through late history, a rename, a merge, an export and an erasure', async () => {
  const { stint, user } = await startWithUser()
  await user.send([...beats('10:00', 3, 60, 'shop'), ...beats('11:00', 9, 60, 'blog')])
  // Storing a colour is no edit, so a key that only reads may cause it, and no screen or form goes stale.
  const { key } = (await user.post('/user/api-keys', { name: 'Reader', scopes: ['read'] })).body.data
  const before = (await user.get('/projects')).body
  expect((await stint.get('/project-colors', undefined, { authorization: `Bearer ${key}` })).status).toBe(200)
  expect((await user.get('/projects')).body).toEqual(before)
  expect(await colorsOf(user)).toEqual({ shop: violet, blog: amber })
  await user.send(beats('2025-01-01T10:00:00Z', 3, 60, 'old'))
  expect(await colorsOf(user)).toEqual({ shop: violet, blog: amber, old: mint })

  const path = `/projects/${(await user.get('/projects')).body.data[0].id}`
  for (const color of ['red', '#fff', '#12345g', 'url(x)'])
    expect((await user.put(path, { color })).body).toMatchObject({ field: 'color' })
  expect((await (await stint.signUp()).put(path, { color: '#000000' })).status).toBe(404)
  expect((await user.put(path, { color: '#AA0000', version: 1 })).body.data).toMatchObject({
    name: 'blog',
    color: '#aa0000',
    isColorChosen: true,
    version: 2,
  })
  const chosen = { shop: violet, blog: '#aa0000', old: mint }

  for (const [into, merged] of [
    ['journal', { shop: violet, journal: '#aa0000', old: mint }],
    ['shop', { shop: violet, old: mint }],
  ]) {
    const { id } = (await user.post('/corrections', { kind: 'merge', from: 'blog', into })).body.data
    expect(await colorsOf(user)).toEqual(merged)
    await user.delete(`/corrections/${id}`)
    expect(await colorsOf(user)).toEqual(chosen)
  }

  const [file, copy] = [await exportedText(stint, user), await stint.signUp()]
  await importFile(stint, copy, file)
  expect(await colorsOf(copy)).toEqual(chosen)
  await user.put(path, { color: '#00aa00' })
  await importFile(stint, user, file)
  expect((await colorsOf(user)).blog).toBe('#00aa00')

  expect((await user.put(path, { color: null })).body.data).toMatchObject({
    color: amber,
    isColorChosen: false,
  })
  await user.delete(path)
  expect(await colorsOf(user)).toEqual({ shop: violet, old: mint })
})
