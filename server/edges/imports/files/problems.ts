import type { ImportFailure } from '../../../../src/shared/api/imports'
import { ImportError, type ImportRecord } from '../records'
import { isTooDense, PACKING_RATIO_MAX, RECORD_MAX_CHARACTERS, UNPACKED_MAX_BYTES } from './limits'

/** A file that holds no history, such as a readme. It is skipped if its zip also holds an export. */
export class ForeignFile extends ImportError {
  constructor(message: string, code: ImportFailure = 'file_unknown') {
    super(code, message)
  }
}

/** A file that may well hold history, in a form that cannot be read. */
export class WrongExport extends ImportError {
  constructor(message: string) {
    super('file_unsupported', message)
  }
}

export const KNOWN_FORMATS =
  "Stint reads WakaTime's heartbeats export, Wakapi's CSV, Hackatime's export and its own, plain, gzipped or zipped."

export const TOO_LONG = `is longer than ${RECORD_MAX_CHARACTERS.toLocaleString('en')} characters`
export const INVALID_BYTES =
  'has bytes that are invalid in the encoding that was read: name the right encoding'

const SHOWN_VALUE_MAX = 40

export function cutOff(where: string): ImportError {
  return new ImportError('file_damaged', `The file is cut off: it ends ${where}. Download it again.`)
}

export function damaged(detail: string): ImportError {
  return new ImportError('file_damaged', `The file is damaged: ${detail}. Download it again.`)
}

export function tooLarge(): ImportError {
  return new ImportError(
    'file_too_large',
    'The file is larger than 2 GB unpacked. Split it, and import the parts one by one.',
  )
}

export function assertUnpackable(unpackedBytes: number, packedBytes: number): void {
  if (unpackedBytes > UNPACKED_MAX_BYTES) throw tooLarge()
  if (!isTooDense(unpackedBytes, packedBytes)) return
  throw new ImportError(
    'file_too_large',
    `The file is over ${PACKING_RATIO_MAX} times as large unpacked, which no export is. If it does hold heartbeats, unpack it and import that.`,
  )
}

export function unreadable(reason: string, place: string): ImportRecord {
  return { kind: 'unreadable', reason, place }
}

/** A value that cannot be read, or could be read in two ways. */
export class BadValue {
  constructor(
    readonly reason: string,
    readonly value: string,
  ) {}

  /** The value goes with the place, so that rows with the same fault are counted under one reason. */
  at(place: string): ImportRecord {
    return unreadable(this.reason, this.value === '' ? place : `${place} ("${shown(this.value)}")`)
  }
}

/** Shortens a file's text and removes its control characters, for quoting in a message. */
export function shown(text: string, maxLength = SHOWN_VALUE_MAX): string {
  const start = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text
  return start.replace(/\p{Cc}/gu, ' ').toWellFormed()
}
