import type { Dimension } from '../../src/shared/choices'
import { inChunks } from '../db/database'
import type { ContextsTable, Db } from '../db/schema'
import { fileName, folderName, knownLanguage, UNKNOWN } from '../time-rule/names'

/** What a context is called in each breakdown. */
export interface Labels {
  names: Record<Dimension, string>
  /** The same for one file on any machine or branch. Null for a page or an application. */
  fileKey: string | null
}

export interface NamedLabels extends Labels {
  fileName: string
}

export const LABEL_COLUMNS = [
  'project_id',
  'client_id',
  'language_key',
  'language',
  'branch',
  'category',
  'path',
] as const
export type LabelSource = Pick<ContextsTable, (typeof LABEL_COLUMNS)[number]>

type Language = Pick<LabelSource, 'language' | 'language_key'>

/** Returns a function that labels any context whose language is among `sources`. */
export async function createLabeller(
  db: Db,
  userId: number,
  sources: Language[],
): Promise<(source: LabelSource) => Labels> {
  const projectRows = await db
    .selectFrom('projects')
    .select(['id', 'name'])
    .where('user_id', '=', userId)
    .execute()
  const clientRows = await db
    .selectFrom('clients')
    .select(['id', 'machine', 'editor', 'operating_system'])
    .where('user_id', '=', userId)
    .execute()
  const projects = new Map<number | null, string>(projectRows.map(row => [row.id, row.name]))
  const clients = new Map(clientRows.map(row => [row.id, row]))
  const languages = spellLanguages(sources)

  return ({ project_id, client_id, language_key, branch, category, path }) => {
    const project = projects.get(project_id) ?? UNKNOWN
    const client = clients.get(client_id)
    return {
      fileKey: path === null ? null : `${project_id ?? ''}:${path}`,
      names: {
        project,
        folder: folderName(project, path),
        language: languages.get(language_key) ?? language_key,
        branch: branch ?? UNKNOWN,
        category,
        editor: client?.editor ?? UNKNOWN,
        machine: client?.machine ?? UNKNOWN,
        operatingSystem: client?.operating_system ?? UNKNOWN,
      },
    }
  }
}

export async function labelContexts(
  db: Db,
  userId: number,
  ids: number[],
): Promise<Map<number, NamedLabels>> {
  const rows: (LabelSource & Pick<ContextsTable, 'id' | 'entity'>)[] = []
  for (const chunk of inChunks([...new Set(ids)])) {
    const query = db.selectFrom('contexts').select(['id', 'entity', ...LABEL_COLUMNS])
    rows.push(...(await query.where('user_id', '=', userId).where('id', 'in', chunk).execute()))
  }
  if (rows.length === 0) return new Map()
  const label = await createLabeller(db, userId, rows)
  return new Map(rows.map(row => [row.id, { ...label(row), fileName: fileName(row.entity, row.path) }]))
}

/** A language with no usual spelling takes the first in sort order, which does not depend on arrival. */
function spellLanguages(sources: Language[]): Map<string, string> {
  const spellings = new Map<string, string>()
  for (const { language_key: key, language } of sources) {
    const spelling = knownLanguage(key) ?? language ?? key
    const chosen = spellings.get(key)
    if (chosen === undefined || spelling < chosen) spellings.set(key, spelling)
  }
  return spellings
}
