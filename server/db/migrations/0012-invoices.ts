import { type AnyDb, runDdl } from './ddl'

export function createInvoices(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
