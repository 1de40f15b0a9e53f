import { pipeline } from 'node:stream'
import { constants, createGunzip, type Gunzip, type ZlibOptions } from 'node:zlib'
import { CHUNK_BYTES } from './limits'
import { type Part, zlibCode } from './part'
import { damaged } from './problems'

const MEASURING_CHUNK_BYTES = 256 * 1024

/** Throws if so many bytes may not come out of so many. */
type SizeCheck = (unpackedBytes: number, packedBytes: number) => void

export function isGzip(start: Buffer): boolean {
  return start[0] === 0x1f && start[1] === 0x8b
}

export async function unpackGzip(packed: Part, check: SizeCheck): Promise<Part> {
  return {
    name: packed.name,
    ...(await measure(packed, check)),
    // Z_SYNC_FLUSH makes zlib return what a truncated file holds, instead of failing.
    read: () => gunzip(packed, { chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH }),
  }
}

async function measure(packed: Part, check: SizeCheck): Promise<{ size: number; isCutOff: boolean }> {
  const stream = gunzip(packed, { chunkSize: MEASURING_CHUNK_BYTES })
  let size = 0
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      size += chunk.length
      check(size, stream.bytesWritten)
    }
    return { size, isCutOff: false }
  } catch (error) {
    if (zlibCode(error) === 'Z_BUF_ERROR') return { size, isCutOff: true }
    throw zlibCode(error) ? damaged('its gzip data fails its own check, so none of it can be trusted') : error
  }
}

function gunzip(packed: Part, options: ZlibOptions): Gunzip {
  // The callback is empty because errors reach the reader of the returned stream.
  return pipeline(packed.read(), createGunzip(options), () => undefined)
}
