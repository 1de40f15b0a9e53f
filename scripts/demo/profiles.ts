import type { Stint } from '../../server/app'

export function seedProfiles(_stint: Stint): Promise<void> {
  return Promise.resolve()
}
