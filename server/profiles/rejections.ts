import type { Upload } from '../heartbeats/after-upload'
import type { Services } from '../services'

export function recordRejections(_services: Services, _upload: Upload): Promise<void> {
  return Promise.resolve()
}
