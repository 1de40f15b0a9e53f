import { hash } from 'node:crypto'
import { AliasForm } from '../../../src/shared/api/aliases'
import { NewCorrection } from '../../../src/shared/api/corrections'
import { LabelName } from '../../../src/shared/api/customers'
import type { Import } from '../../../src/shared/api/imports'
import { PROJECT_LABELS_MAX } from '../../../src/shared/customer-limits'
import { announceHistoryChanged } from '../../core/live/history-changed'
import { importAlias } from '../../features/aliases/aliases'
import { makeCorrection } from '../../features/corrections/corrections'
import { wasUndone } from '../../features/corrections/rows'
import { addLabel, labelKey, readProjectLabels } from '../../features/customers/labels'
import { ApiError } from '../../platform/http/errors'
import { inPages } from '../../platform/tasks/paging'
import type { Services } from '../../services'
import { projectKey } from '../../time/rule/names'
import { readNaming } from '../../time/timeline/aliases'
import { findProject } from '../../time/timeline/projects'
import { lockTimeline } from '../../time/timeline/timeline'
import type { SourceNames } from './records'

type Adopted = NonNullable<Import['adopted']>

interface Adoption {
  services: Services
  userId: number
  adopted: Adopted
}

/** Adds a source's merges, aliases and labels. It replaces nothing that the account has. */
export async function adoptNames(services: Services, userId: number, names: SourceNames): Promise<Adopted> {
  const adopted = { merges: 0, aliases: 0, labels: 0, skipped: 0, isComplete: names.isComplete }
  const adoption = { services, userId, adopted }
  for await (const merge of inPages(names.merges)) await adoptMerge(adoption, merge)
  for await (const labels of inPages(names.labels)) await adoptLabels(adoption, labels)
  await adoptAliases(adoption, names.aliases)
  if (adopted.aliases + adopted.labels > 0) await announceHistoryChanged(services, userId)
  return adopted
}

async function adoptMerge(
  { services, userId, adopted }: Adoption,
  { from, into }: SourceNames['merges'][number],
): Promise<void> {
  const { db } = services
  const id = mergeId(from, into)
  const [project, target] = [await findProject(db, userId, from), await findProject(db, userId, into)]
  // A project that is not here was erased, and a merge would bring its name back.
  if (!project || project.id === target?.id || (await wasUndone(db, userId, id))) return
  const request = NewCorrection.safeParse({ kind: 'merge', from, into }).data
  try {
    if (request) await makeCorrection({ services, userId, isPreview: false }, request, id)
    adopted[request ? 'merges' : 'skipped']++
  } catch (error) {
    if (!(error instanceof ApiError && [400, 409].includes(error.statusCode))) throw error
    adopted.skipped++
  }
}

/** A merge has the same UUID in every import, so that one which the user has undone stays undone. */
function mergeId(from: string, into: string): string {
  const digest = hash('sha256', `${projectKey(from)}\0${projectKey(into)}`, 'hex')
  return digest.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5')
}

/** As with an export, a project that has labels here keeps them as they are. */
function adoptLabels(
  { services, userId, adopted }: Adoption,
  { project, labels }: SourceNames['labels'][number],
): Promise<void> {
  return lockTimeline(services.db, userId, async ({ tx, timeline }) => {
    const found = await findProject(tx, userId, project)
    if (!found || (await readProjectLabels(tx, userId)).has(found.id)) return
    const distinct = [...new Map(labels.map(label => [labelKey(label), label])).values()]
    const usable = distinct.flatMap(each => LabelName.safeParse(each).data ?? []).slice(0, PROJECT_LABELS_MAX)
    for (const label of usable) await addLabel(tx, userId, found.id, label)
    adopted.labels += usable.length
    adopted.skipped += distinct.length - usable.length
    timeline.revision++
  })
}

async function adoptAliases({ services, userId, adopted }: Adoption, aliases: AliasForm[]): Promise<void> {
  const count = async (): Promise<number> => (await readNaming(services.db, userId)).aliases.length
  const before = await count()
  for await (const alias of inPages(aliases)) {
    const form = AliasForm.safeParse(alias).data
    if (!form || (await importAlias(services, userId, form)) !== null) adopted.skipped++
  }
  adopted.aliases = Math.max((await count()) - before, 0)
}
