import { sumOf } from '../../../../src/shared/sum'
import { ImportError, type ImportRecord, type ImportSource } from '../records'
import { decode, encodingOf } from './decode'
import { refuseOtherKinds } from './other-kinds'
import type { Part } from './part'
import { cutOff, ForeignFile, KNOWN_FORMATS, unreadable, WrongExport } from './problems'
import { readAnyFormat } from './recognise'
import { unpack } from './unpack'

interface Failure {
  part: Part
  error: ImportError
}

/** Reads any known export, recognised by its content, or every export in a zip. */
export async function* readImportFile(path: string, chosenEncoding?: string): ImportSource {
  const parts = await unpack(path)
  const isOneOfSeveral = parts.length > 1
  const totalBytes = sumOf(parts, part => part.size)
  const failures: Failure[] = []
  const encodings = new Set<string>()
  let readBytes = 0
  let hasRows = false
  let hasDailyTotals = false

  async function* bytesOf(part: Part): AsyncGenerator<Buffer> {
    const bytesBefore = readBytes
    for await (const chunk of part.read()) {
      if (readBytes === bytesBefore) refuseOtherKinds(chunk)
      readBytes += chunk.length
      yield chunk
    }
    if (part.isCutOff) throw cutOff('in the middle of its gzip data')
  }

  for (const part of parts) {
    const bytesAfterPart = readBytes + part.size
    try {
      const encoding = await encodingOf(part.read(), chosenEncoding)
      for await (const records of readAnyFormat(decode(bytesOf(part), encoding))) {
        encodings.add(encoding)
        hasRows ||= records.some(record => 'place' in record)
        hasDailyTotals ||= records.some(isDailyTotal)
        if (isOneOfSeveral) for (const record of records) addName(record, part.name)
        const progress = readBytes < totalBytes ? readBytes / totalBytes : 1
        yield { records, progress, encoding: [...encodings].join(', ') }
      }
    } catch (error) {
      if (!(error instanceof ImportError)) throw error
      failures.push({ part, error })
    }
    readBytes = bytesAfterPart
  }

  const wrongExports = failures.filter(({ error }) => error instanceof WrongExport)
  const broken = failures.find(({ error }) => !(error instanceof WrongExport || error instanceof ForeignFile))
  const failure = broken ?? (hasRows ? undefined : wrongExports[0])
  if (failure)
    throw isOneOfSeveral
      ? new ImportError(failure.error.code, `${failure.part.name}: ${failure.error.message}`)
      : failure.error
  if (!hasRows) throw hasDailyTotals ? onlyDailyTotals() : nothingFound(parts, failures)

  // Skipped files are reported only if they may hold history.
  const records = wrongExports.map(({ part, error }) => unreadable(error.message, part.name))
  yield { records, progress: 1 }
}

function isDailyTotal(record: ImportRecord): boolean {
  return record.kind === 'totals'
    ? !!record.days
    : record.kind === 'lostTotal' && record.field === 'grand_total'
}

function addName(record: ImportRecord, name: string): void {
  if ('place' in record) record.place = `${name}, ${record.place}`
}

function nothingFound(parts: Part[], foreign: Failure[]): ImportError {
  if (foreign.length < parts.length)
    return new ImportError('file_empty', 'The file is an export, but holds no heartbeats.')
  if (foreign.length === 1 && foreign[0]) return foreign[0].error
  return new ImportError(
    'file_unknown',
    `None of the ${parts.length} files in the zip is an export. ${KNOWN_FORMATS}`,
  )
}

function onlyDailyTotals(): WrongExport {
  return new WrongExport(
    'The file is WakaTime\'s export of daily totals, which holds no heartbeats. Export again from WakaTime\'s account settings, and choose "Heartbeats".',
  )
}
