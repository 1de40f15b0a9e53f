export const UNPACKED_MAX_BYTES = 2 * 1024 ** 3
export const ZIP_ENTRIES_MAX = 1000

/** Exports pack to about a thirtieth, and blank lines to a thousandth. This keeps the work in step with the upload. */
export const PACKING_RATIO_MAX = 400
/** Up to this size, any ratio is cheap. */
export const SMALL_BYTES = 2 * 1024 ** 2

export function isTooDense(unpackedBytes: number, packedBytes: number): boolean {
  return unpackedBytes > Math.max(SMALL_BYTES, packedBytes * PACKING_RATIO_MAX)
}

/** The limit for one row, line or heartbeat. A longer one is counted as unreadable without being held in memory. */
export const RECORD_MAX_CHARACTERS = 1_000_000

/** How much is decoded and read at a time. */
export const CHUNK_BYTES = 64 * 1024

/** How much of a file's start decides its format, so a table's header must lie within it. */
export const HEAD_CHARACTERS = 64 * 1024
