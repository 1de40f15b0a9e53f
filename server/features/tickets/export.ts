import { BranchAssignment, ProjectLink, TicketRulesForm } from '../../../src/shared/api/tickets'
import { checked, type Owner, type Section } from '../../core/export-section'
import type { Db } from '../../platform/db/schema'
import { lockTimeline } from '../../time/timeline/timeline'
import { readTicketRules, writeTicketRules } from './rules'
import { assertRoom, ofProject } from './settings'

const RULES: Section = {
  kind: 'ticketRules',

  async *pages({ services, userId }) {
    const { version, ...rules } = await readTicketRules(services.db, userId)
    if (version > 1) yield [rules]
  },

  restore: checked(TicketRulesForm, (target, rules) =>
    restoring(target, async tx => {
      const { version } = await readTicketRules(tx, target.userId)
      if (version === 1) await writeTicketRules(tx, target.userId, rules, version + 1)
      return version === 1
    }),
  ),
}

const BRANCHES: Section = {
  kind: 'ticketBranch',

  async *pages({ services, userId }) {
    yield await services.db
      .selectFrom('ticket_branches')
      .select(['project', 'branch', 'ticket'])
      .where('user_id', '=', userId)
      .orderBy('project_key')
      .orderBy('branch')
      .execute()
  },

  restore: checked(BranchAssignment, (target, { project, branch, ticket }) =>
    restoring(target, async tx => {
      const row = { ...ofProject(target.userId, project), branch, ticket }
      const known = tx
        .selectFrom('ticket_branches')
        .select('branch')
        .where(where => where.and({ user_id: row.user_id, project_key: row.project_key, branch }))
      if (await known.executeTakeFirst()) return false
      await assertRoom(tx, target.userId, 'ticket_branches')
      await tx.insertInto('ticket_branches').values(row).execute()
      return true
    }),
  ),
}

const LINKS: Section = {
  kind: 'ticketLink',

  async *pages({ services, userId }) {
    yield await services.db
      .selectFrom('ticket_links')
      .select(['project', 'url'])
      .where('user_id', '=', userId)
      .orderBy('project_key')
      .execute()
  },

  restore: checked(ProjectLink, (target, { project, url }) =>
    restoring(target, async tx => {
      const row = { ...ofProject(target.userId, project), url }
      const known = tx
        .selectFrom('ticket_links')
        .select('url')
        .where(where => where.and({ user_id: row.user_id, project_key: row.project_key }))
      if (await known.executeTakeFirst()) return false
      await assertRoom(tx, target.userId, 'ticket_links')
      await tx.insertInto('ticket_links').values(row).execute()
      return true
    }),
  ),
}

/** What the account has already is never overwritten. */
export const TICKET_SECTIONS: Section[] = [RULES, BRANCHES, LINKS]

/** `store` returns whether it changed anything. */
function restoring({ services, userId }: Owner, store: (tx: Db) => Promise<boolean>): Promise<null> {
  return lockTimeline(services.db, userId, async ({ tx, timeline }) => {
    if (await store(tx)) timeline.revision++
    return null
  })
}
