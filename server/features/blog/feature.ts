import type { Feature } from '../../feature'
import { POSTS } from './export'
import { blogRoutes } from './routes'

export const blog: Feature = {
  routes: { signedIn: [blogRoutes] },
  exportSections: [POSTS],

  clearedOnClose: ['posts'],
}
