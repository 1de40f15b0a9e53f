import type { Stint } from '../../server/app'

export function seedPosts(_stint: Stint): Promise<void> {
  return Promise.resolve()
}
