import { ImportError, type ImportSource } from '../records'

export function readImportFile(_path: string): ImportSource {
  throw new ImportError('No format is known')
}
