import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { crc32, createInflateRaw } from 'node:zlib'
import yauzl, { type Entry, type ZipFile } from 'yauzl'
import { sumOf } from '../../../../src/shared/sum'
import { ImportError } from '../records'
import { isGzip, unpackGzip } from './gzip'
import { CHUNK_BYTES, ZIP_ENTRIES_MAX } from './limits'
import { type Part, zlibCode } from './part'
import { assertUnpackable, damaged, shown, WrongExport } from './problems'

const STORED = 0
const DEFLATED = 8
const NAME_MAX = 120

/** Folders, and the metadata files of macOS and Windows. */
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/
/** Workbooks of Excel, LibreOffice and Numbers are zips that hold one of these. */
const WORKBOOK = /^(xl\/workbook\.(xml|bin)|META-INF\/manifest\.xml|Index\/Document\.iwa)$/

interface Listed {
  name: string
  dataStart: number
  entry: Entry
}

export function isZip(start: Buffer): boolean {
  return ['504b0304', '504b0506', '504b0708'].includes(start.toString('hex', 0, 4))
}

export async function unpackZip(path: string, zipBytes: number): Promise<Part[]> {
  const files = await list(path)
  if (files.length === 0) throw new ImportError('file_empty', 'The zip holds no files.')
  if (files.some(({ name }) => WORKBOOK.test(name)))
    throw new WrongExport('The file is a workbook. Save its sheet as CSV (UTF-8), and import that.')
  files.forEach(requireReadable)

  let totalBytes = sumOf(files, ({ entry }) => entry.uncompressedSize)
  assertUnpackable(totalBytes, zipBytes)

  const parts: Part[] = []
  for (const file of files) {
    const packed = partOf(path, file)
    const start = await verify(packed, file.entry.crc32)
    const otherBytes = totalBytes - packed.size
    const part = isGzip(start)
      ? await unpackGzip(packed, size => assertUnpackable(otherBytes + size, zipBytes))
      : packed
    totalBytes = otherBytes + part.size
    parts.push(part)
  }
  return parts
}

async function list(path: string): Promise<Listed[]> {
  let zip: ZipFile | undefined
  try {
    // Names are only shown, never used as paths, so one that would be unsafe to extract is no fault.
    zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false })
    if (zip.entryCount > ZIP_ENTRIES_MAX)
      throw new ImportError(
        'file_too_large',
        `The zip holds more than ${ZIP_ENTRIES_MAX.toLocaleString('en')} files.`,
      )
    const files: Listed[] = []
    for await (const entry of zip.eachEntry()) {
      const name = yauzl.getFileNameLowLevel(
        entry.generalPurposeBitFlag,
        entry.fileNameRaw,
        entry.extraFields,
        false,
      )
      if (CLUTTER.test(name)) continue
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
      files.push({ name: shown(name, NAME_MAX), dataStart: fileDataStart, entry })
    }
    return files
  } catch (error) {
    throw explain(error as Error)
  } finally {
    zip?.close()
  }
}

/** yauzl's errors have no codes, so they are matched by message. */
function explain(error: Error): Error {
  if (error instanceof ImportError || 'syscall' in error) return error
  if (error.message.includes('encryption')) return locked()
  if (error.message.includes('multi-disk'))
    return new WrongExport('The zip is one of several parts. Unpack it, and import the file inside.')
  if (error.message.includes('truncated'))
    return new ImportError(
      'file_damaged',
      'The zip is cut off: its list of files is missing. Download it again.',
    )
  return damaged("the zip's list of files cannot be read")
}

function locked(): ImportError {
  return new WrongExport('The zip is encrypted. Unpack it with its password, and import the file inside.')
}

function requireReadable({ entry }: Listed): void {
  if (entry.isEncrypted()) throw locked()
  if (![STORED, DEFLATED].includes(entry.compressionMethod))
    throw new WrongExport(
      'The zip is packed by a method other than Deflate. Unpack it, and import the file inside.',
    )
}

function partOf(path: string, { name, dataStart, entry }: Listed): Part {
  return {
    name,
    size: entry.uncompressedSize,
    async *read() {
      if (entry.compressedSize === 0) return
      const range = { start: dataStart, end: dataStart + entry.compressedSize - 1 }
      const bytes = createReadStream(path, { ...range, highWaterMark: CHUNK_BYTES })
      if (entry.compressionMethod === STORED) yield* bytes
      else yield* pipeline(bytes, createInflateRaw({ chunkSize: CHUNK_BYTES }), () => undefined)
    },
  }
}

/** yauzl leaves checksums to its caller. Returns the part's first bytes. */
async function verify(part: Part, expectedChecksum: number): Promise<Buffer> {
  const failure = damaged(`${part.name} fails the zip's own check, so none of it can be trusted`)
  let start: Buffer | undefined
  let [size, checksum] = [0, 0]
  try {
    for await (const chunk of part.read()) {
      start ??= chunk
      size += chunk.length
      if (size > part.size) throw damaged(`${part.name} unpacks to more than the zip declares`)
      checksum = crc32(chunk, checksum)
    }
  } catch (error) {
    throw zlibCode(error) ? failure : error
  }
  if (size !== part.size || checksum !== expectedChecksum) throw failure
  return start ?? Buffer.alloc(0)
}
