import { z } from 'zod'
import { CustomerForm, Labels } from '../../../src/shared/api/customers'
import { IdParams, text } from '../../../src/shared/api/envelope'
import { groupBy } from '../../../src/shared/group-by'
import { NAME_MAX } from '../../../src/shared/limits'
import { checked, type Section, type Target } from '../../core/export-section'
import { projectKey } from '../../time/rule/names'
import { lockTimeline } from '../../time/timeline/timeline'
import { insertAssignment, readAssignments } from './assignments'
import { FORMER_NAMES_MAX, insertCustomer } from './changes'
import { addLabel } from './labels'
import { customerKey, formerKeysOf, listCustomerRows, toCustomer } from './rows'

/** Merged projects keep their rows, so a customer can have more names than projects. */
const STORED_NAMES_MAX = 3000

const CustomerLine = CustomerForm.extend({
  id: IdParams.shape.id,
  projects: z.array(text(NAME_MAX).trim().min(1)).max(STORED_NAMES_MAX).default([]),
  // These are folded, and folding can lengthen a name.
  formerNames: z
    .array(text(3 * NAME_MAX))
    .max(FORMER_NAMES_MAX)
    .default([]),
})
type CustomerLine = z.infer<typeof CustomerLine>

/** For each running import, the projects that had a customer before it. They keep that customer. */
const takenBefore = new WeakMap<Target, Set<string>>()

export const CUSTOMERS: Section = {
  kind: 'customer',

  async *pages({ services: { db }, userId }) {
    const assignments = await readAssignments(db, userId)
    const customers = (await listCustomerRows(db, userId)).map(row => ({
      ...toCustomer(row, assignments),
      formerNames: formerKeysOf(row),
    }))
    yield customers
      .sort((a, b) => a.name.localeCompare(b.name, 'en'))
      .map(({ version, ...customer }) => ({
        ...customer,
        // The names are those that are stored, so that the undo of a merge works after an import too.
        projects: assignments.rows
          .filter(row => row.customer_id === customer.id)
          .map(row => row.project)
          .sort(),
      }))
  },

  restore: checked(CustomerLine, restoreCustomer),
}

/** A customer whose id or name exists is kept as it is. */
function restoreCustomer(
  target: Target,
  { id, projects, formerNames, ...form }: CustomerLine,
): Promise<null> {
  const { services, userId } = target
  return lockTimeline(services.db, userId, async open => {
    const key = customerKey(form.name)
    const rows = await listCustomerRows(open.tx, userId)
    if (rows.some(row => row.id === id || row.name_key === key)) return null

    const before = await readAssignments(open.tx, userId)
    const taken =
      takenBefore.get(target) ?? new Set(before.all().flatMap(each => before.lineage.family(each.key)))
    takenBefore.set(target, taken)
    await insertCustomer(open, id, form, formerNames)
    for (const name of projects.map(each => each.toWellFormed()))
      if (!taken.has(projectKey(name))) await insertAssignment(open.tx, userId, name, id)
    return null
  })
}

const LabelsLine = z.object({ project: text(NAME_MAX), labels: Labels })

export const PROJECT_LABELS: Section = {
  kind: 'projectLabels',

  async *pages({ services: { db }, userId }) {
    const rows = await db
      .selectFrom('project_labels as l')
      .innerJoin('projects as p', join =>
        join.onRef('p.user_id', '=', 'l.user_id').onRef('p.id', '=', 'l.project_id'),
      )
      .select(['p.name', 'l.label'])
      .where('l.user_id', '=', userId)
      .orderBy('p.id')
      .execute()
    yield Array.from(
      groupBy(rows, row => row.name),
      ([project, own]) => ({
        project,
        labels: own.map(row => row.label).sort(),
      }),
    )
  },

  // A project that has labels keeps them as they are.
  restore: checked(LabelsLine, ({ services, userId }, { project, labels }) =>
    lockTimeline(services.db, userId, async ({ tx, timeline }) => {
      const row = await tx
        .selectFrom('projects as p')
        .leftJoin('project_labels as l', join =>
          join.onRef('l.user_id', '=', 'p.user_id').onRef('l.project_id', '=', 'p.id'),
        )
        .select(['p.id', 'l.label'])
        .where('p.user_id', '=', userId)
        .where('p.key', '=', projectKey(project.toWellFormed()))
        .executeTakeFirst()
      if (!row) return 'These labels belong to a project that the export lacks'
      if (row.label !== null) return null
      for (const label of labels) await addLabel(tx, userId, row.id, label)
      timeline.revision++
      return null
    }),
  ),
}
