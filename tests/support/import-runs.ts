import { startImport } from '../../server/imports/run-import'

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
