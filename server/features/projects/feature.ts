import { readRoutes } from '../../core/stats/read-routes'
import type { Feature } from '../../feature'
import { keepColorOnRename } from './colors'
import { PROJECTS } from './export'
import { PROJECT_READS } from './reads'
import { projectRoutes } from './routes'

export const projects: Feature = {
  routes: { signedIn: [readRoutes(PROJECT_READS), projectRoutes] },
  exportSections: [PROJECTS],
  onProjectRenamed: keepColorOnRename,
}
