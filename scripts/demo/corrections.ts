import type { Stint } from '../../server/app'

export function seedCorrections(_stint: Stint): Promise<void> {
  return Promise.resolve()
}
