import { gunzipSync } from 'node:zlib'
import { startImport } from '../../server/edges/imports/run-import'
import { SOURCE_KEY } from './source-server'

export function asRecords(items, isWholeSecond = false) {
  const sender = { userAgent: null, machine: 'old-laptop' }
  return items.map((item, index) => ({
    kind: 'heartbeat',
    item,
    sender,
    isWholeSecond,
    place: `line ${index + 1}`,
  }))
}

export async function* inBatches(records) {
  for (let start = 0; start < records.length; start += 1000)
    yield { records: records.slice(start, start + 1000), progress: start / records.length }
}

/** Runs an import of these records to its end. */
export async function importRecords({ services }, user, records) {
  const { id } = await startImport(services, {
    userId: user.id,
    name: 'test',
    open: () => inBatches(records),
  })
  await services.imports.ended(id)
  return (await user.get(`/imports/${id}`)).body.data
}

/** Uploads a file's text, and waits for its import to end. */
export async function importFile({ services }, user, text) {
  const part = `--b\r\ncontent-disposition: form-data; name="file"; filename="file"\r\n\r\n${text}\r\n--b--\r\n`
  const { id } = (await user.post('/imports', part, { 'content-type': 'multipart/form-data; boundary=b' }))
    .body.data
  await services.imports.ended(id)
  return (await user.get(`/imports/${id}`)).body.data
}

export async function importServer({ services }, user, address, key = SOURCE_KEY) {
  const { id } = (await user.post('/imports/server', { address, key })).body.data
  await services.imports.ended(id)
  return (await user.get(`/imports/${id}`)).body.data
}

export async function exportedText({ app }, user) {
  const response = await app.inject({
    url: '/api/v1/user/export',
    headers: { authorization: `Bearer ${user.token}` },
  })
  return gunzipSync(response.rawPayload).toString()
}
