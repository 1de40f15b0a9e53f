import type { Stint } from '../../server/app'

export function seedInvoices(_stint: Stint): Promise<void> {
  return Promise.resolve()
}
