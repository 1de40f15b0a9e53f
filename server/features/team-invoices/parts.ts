import type { Timesheet } from '../../../src/shared/api/invoice-figures'
import { inChunks } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { notFound } from '../../platform/http/errors'
import type { Interval } from '../../time/rule/corrections'
import type { Bills, BillTerms } from '../invoices/bills'
import { pack, unite, unpack } from '../invoices/intervals'
import { numberOf, periodOf } from '../invoices/rows'
import { findToday, type Link, type Shares, type TeamProject } from './shares'
import type { TeamInvoicePartsTable } from './tables'

/** What a member had to share for their part of an invoice to be measured. */
export interface Consent {
  userId: number
  links: Link[]
  untilMs: number
}

export interface Part extends Consent {
  terms: BillTerms
  timesheets: Timesheet[]
  claims: Interval[]
}

export function isStillShared({ userId, links, untilMs }: Consent, { members }: Shares): boolean {
  const share = members.get(userId)
  const isLinked = ({ id, projectIds }: Link): boolean =>
    projectIds.every(projectId => share?.links.find(link => link.id === id)?.projectIds.includes(projectId))
  return share !== undefined && untilMs <= share.untilMs && links.every(isLinked)
}

export async function replaceParts(tx: Db, serial: number, parts: Part[]): Promise<void> {
  await tx.deleteFrom('team_invoice_parts').where('invoice_serial', '=', serial).execute()
  const rows = parts.map(({ userId, untilMs, links, terms, timesheets, claims }): TeamInvoicePartsTable => {
    const all = unite([periodOf(terms, terms), ...claims])
    return {
      invoice_serial: serial,
      user_id: userId,
      start_ms: all[0]?.startMs ?? 0,
      end_ms: all.at(-1)?.endMs ?? 0,
      until_ms: untilMs,
      links: JSON.stringify(links),
      terms: JSON.stringify(terms),
      timesheets: JSON.stringify(timesheets),
      claims: pack(claims),
    }
  })
  for (const chunk of inChunks(rows)) await tx.insertInto('team_invoice_parts').values(chunk).execute()
}

export async function readConsents(db: Db, serial: number): Promise<Consent[]> {
  const query = db.selectFrom('team_invoice_parts').select(['user_id', 'links', 'until_ms'])
  return (await query.where('invoice_serial', '=', serial).execute()).map(toConsent)
}

export async function readParts(db: Db, serial: number): Promise<Part[]> {
  const query = db.selectFrom('team_invoice_parts').selectAll()
  return (await query.where('invoice_serial', '=', serial).execute()).map(toPart)
}

function toConsent(row: Pick<TeamInvoicePartsTable, 'user_id' | 'links' | 'until_ms'>): Consent {
  return { userId: row.user_id, links: JSON.parse(row.links) as Link[], untilMs: row.until_ms }
}

function toPart(row: TeamInvoicePartsTable): Part {
  return {
    ...toConsent(row),
    terms: JSON.parse(row.terms) as BillTerms,
    timesheets: JSON.parse(row.timesheets) as Timesheet[],
    claims: unpack(row.claims),
  }
}

/** A team's invoices, as far as they bill one member. */
export function memberBills(db: Db, teamId: string, userId: number, projects: TeamProject[]): Bills {
  const parts = db
    .selectFrom('team_invoice_parts as part')
    .innerJoin('invoices', 'invoices.serial', 'part.invoice_serial')
    .where('part.user_id', '=', userId)
    .where('invoices.team_id', '=', teamId)
  const names = new WeakMap<Timesheet, string | undefined>()
  return {
    async idsWithin(statuses, reach) {
      const rows = await parts
        .select('invoices.id')
        .where('invoices.status', 'in', statuses)
        .where('part.start_ms', '<', reach.endMs)
        .where('part.end_ms', '>', reach.startMs)
        .orderBy('invoices.serial')
        .execute()
      return rows.map(row => row.id)
    },

    async read(id) {
      const row = await parts
        .selectAll('part')
        .select(['invoices.number', 'invoices.inherited_number'])
        .where('invoices.id', '=', id)
        .executeTakeFirstOrThrow(() => notFound('Invoice'))
      const { links, terms, timesheets, claims } = toPart(row)
      for (const [index, sheet] of timesheets.entries())
        names.set(sheet, findToday(projects, links[index] as Link)?.name)
      return { number: numberOf(row) ?? '', terms, timesheets, claims }
    },

    currentName: sheet => Promise.resolve(names.get(sheet)),
  }
}
