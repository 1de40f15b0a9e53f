import { createReadStream } from 'node:fs'
import { open } from 'node:fs/promises'
import { ImportError } from '../records'
import { isGzip, unpackGzip } from './gzip'
import { CHUNK_BYTES, SMALL_BYTES, UNPACKED_MAX_BYTES } from './limits'
import type { Part } from './part'
import { assertUnpackable, tooLarge } from './problems'
import { isZip, unpackZip } from './zip'

const MARK_BYTES = 4

/**
 * Packed data is unpacked once before any of it is used, as its real size and its checksum are known only
 * at its end. Otherwise a file that is too large would be half stored, and a damaged one stored wrongly.
 */
export async function unpack(path: string): Promise<Part[]> {
  const { size, first, last } = await inspect(path)
  if (size === 0) throw new ImportError('file_empty', 'The file is empty.')
  if (size > UNPACKED_MAX_BYTES) throw tooLarge()
  if (isZip(first)) return unpackZip(path, size)

  const file: Part = { name: '', size, read: () => createReadStream(path, { highWaterMark: CHUNK_BYTES }) }
  if (!isGzip(first)) return [file]
  const part = await unpackGzip(file, (unpackedBytes, packedBytes) => {
    // A truncated file has no trailer, so the size declared there is trusted only if the ratio so far agrees.
    const expectedBytes = Math.min(last.readUInt32LE(), (unpackedBytes / packedBytes) * size)
    if (unpackedBytes > SMALL_BYTES && expectedBytes > UNPACKED_MAX_BYTES) throw tooLarge()
    assertUnpackable(unpackedBytes, packedBytes)
  })
  return [part]
}

async function inspect(path: string): Promise<{ size: number; first: Buffer; last: Buffer }> {
  const file = await open(path)
  try {
    const stats = await file.stat()
    if (stats.isDirectory())
      throw new ImportError('file_unknown', 'That is a folder. Choose a file in it, or zip it.')
    const [first, last] = [Buffer.alloc(MARK_BYTES), Buffer.alloc(MARK_BYTES)]
    await file.read(first, 0, MARK_BYTES, 0)
    await file.read(last, 0, MARK_BYTES, Math.max(0, stats.size - MARK_BYTES))
    return { size: stats.size, first, last }
  } finally {
    await file.close()
  }
}
