import type { Section } from '../../core/export-section'
import { listLinks } from './links'

/** A record of what was shared. It has no token, so an import makes no link. */
export const REVIEW_LINKS: Section = {
  kind: 'reviewLink',
  async *pages({ services, userId }) {
    const links = await listLinks(services.db, userId)
    yield links.map(({ year, projects, showsAgents, createdAt }) => ({
      year,
      projects: projects.map(project => project.name),
      showsAgents,
      createdAt,
    }))
  },
}
