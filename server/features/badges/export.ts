import type { Section } from '../../core/export-section'
import { listLinks } from './links'

/** Tokens are left out, so an import makes no link. */
export const CARD_LINKS: Section = {
  kind: 'cardLink',
  async *pages({ services, userId }) {
    const links = await listLinks(services.db, userId)
    yield links.map(({ name, shows, createdAt }) => ({ name, shows, createdAt }))
  },
}
