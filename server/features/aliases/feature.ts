import type { Feature } from '../../feature'
import { COMPOSE_NAMES } from './compose-names'
import { ALIASES } from './export'
import { aliasRoutes } from './routes'

export const aliases: Feature = {
  routes: { signedIn: [aliasRoutes] },
  tasks: [COMPOSE_NAMES],
  exportSections: [ALIASES],
}
