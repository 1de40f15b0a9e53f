import type { AchievementId } from '../../src/shared/achievements'
import type { Services } from '../services'

export type Notice = { kind: 'achievement'; achievement: AchievementId }

/** Tells a user something, once for each `onceKey`. Call it outside any transaction. */
export function notify(
  _services: Services,
  _userId: number,
  _onceKey: string,
  _notice: Notice,
): Promise<void> {
  return Promise.resolve()
}
