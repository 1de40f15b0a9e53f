import type { Stint } from '../../server/app'

export function seedTeams(_stint: Stint): Promise<void> {
  return Promise.resolve()
}
