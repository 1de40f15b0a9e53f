import type { Services } from '../services'

/** Called before an account is closed. If it throws, the account stays. */
export function endBilling(_services: Services, _userId: number): Promise<void> {
  return Promise.resolve()
}
