import type { Services } from '../services'

export function eraseProject(_services: Services, _userId: number, _projectId: number): Promise<void> {
  return Promise.resolve()
}
