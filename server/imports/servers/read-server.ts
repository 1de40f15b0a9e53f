import type { Services } from '../../services'
import { ImportError, type ImportSource } from '../records'

export interface ServerAccess {
  address: string
  key: string
}

/** Throws an ApiError at once for an address that will not be called. */
export function readImportServer(
  _services: Services,
  _access: ServerAccess,
  _signal: AbortSignal,
): ImportSource {
  throw new ImportError('No server is known')
}
