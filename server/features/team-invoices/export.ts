import { z } from 'zod'
import { Invoice } from '../../../src/shared/api/invoices'
import { checked, keysetPages, type Section } from '../../core/export-section'
import type { Db } from '../../platform/db/schema'
import { lockTimeline } from '../../time/timeline/timeline'
import { isNumberUsed } from '../invoices/numbering'
import { findInconsistency, StoredInvoice } from '../invoices/restore'
import { assertRoom, BILLING, findRow, rowsOfUser, toColumns, toInvoice } from '../invoices/rows'

const TeamInvoiceLine = StoredInvoice.omit({ agentSheets: true }).extend({
  status: Invoice.shape.status.exclude(['draft']),
  team: Invoice.shape.team.unwrap(),
  isInherited: z.boolean().default(false),
})
type TeamInvoiceLine = z.infer<typeof TeamInvoiceLine>

/** A line has no claims, because they would show the hours of the day at which members worked. */
const TEAM_INVOICES: Section = {
  kind: 'teamInvoice',

  pages: ({ services, userId }) =>
    keysetPages(
      services.db
        .selectFrom('invoices')
        .selectAll()
        .where(where => where.and({ user_id: userId, is_team: 1 }))
        .where('status', '!=', 'draft'),
      { by: 'serial', size: 5 },
      row => ({
        ...toInvoice(row),
        prefix: row.prefix,
        sequence: row.sequence,
        isInherited: row.inherited_number !== null,
      }),
    ),

  restore: checked(TeamInvoiceLine, ({ services, userId }, line) =>
    restoreTeamInvoice(services.db, userId, line),
  ),
}

/** It comes back as a record of the account, so that a file can add nothing to a team's invoices. */
async function restoreTeamInvoice(db: Db, userId: number, line: TeamInvoiceLine): Promise<string | null> {
  const inconsistency = findInconsistency(line)
  if (inconsistency) return inconsistency
  const { id, number, prefix, sequence, status, version, createdAt, timesheets, isInherited, ...content } =
    line
  const row = {
    id,
    [isInherited ? 'inherited_number' : 'number']: number,
    prefix,
    sequence,
    status,
    version,
    created_ms: createdAt,
    ...toColumns(content, timesheets, []),
  }
  return lockTimeline(db, userId, async ({ tx }) => {
    const known = await findRow(tx, rowsOfUser(userId), id)
    if (known)
      return known.status === 'draft' ? `Invoice ${number ?? ''} is still a draft on this server` : null
    if (!isInherited && (await isNumberUsed(tx, userId, number ?? '')))
      return `Another invoice of this account has the number ${number ?? ''}`
    await assertRoom(tx, userId)
    await tx
      .insertInto('invoices')
      .values({ user_id: userId, is_team: 1, ...row })
      .execute()
    return null
  })
}

/** The user's time that teams have billed, with no customer or rate. It is never imported. */
const BILLED_BY_TEAMS: Section = {
  kind: 'teamClaims',

  pages: ({ services, userId }) =>
    keysetPages(
      services.db
        .selectFrom('team_invoice_parts')
        .innerJoin('invoices', 'serial', 'invoice_serial')
        .select(['invoice_serial', 'team_invoice_parts.claims', 'team_id'])
        .where('team_invoice_parts.user_id', '=', userId)
        .where('team_invoice_parts.claims', '!=', '')
        .where('status', 'in', BILLING),
      { by: 'invoice_serial', size: 20 },
      row => ({ teamId: row.team_id, claims: row.claims }),
    ),
}

export const TEAM_INVOICE_SECTIONS: Section[] = [TEAM_INVOICES, BILLED_BY_TEAMS]
