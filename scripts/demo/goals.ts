import type { Stint } from '../../server/app'

export function seedGoals(_stint: Stint): Promise<void> {
  return Promise.resolve()
}
