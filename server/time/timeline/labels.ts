import type { Dimension } from '../../../src/shared/choices'
import { inChunks } from '../../platform/db/database'
import { anyUser } from '../../platform/db/index-hints'
import { prepare } from '../../platform/db/prepare'
import type { Db } from '../../platform/db/schema'
import { entityName, fileName, folderName, folderOf, UNKNOWN } from '../rule/names'
import { type Naming, namingOf } from '../rule/naming'
import { readNaming } from './aliases'
import type { ContextsTable } from './tables'

/** What a context is called in each breakdown. */
export interface Labels {
  names: Record<Dimension, string>
  /** Identifies a file across machines and branches. Null for a page or an application. */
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

/** The names that a context's client gives it. */
interface Client {
  editor: string | null
  machine: string | null
  operating_system: string | null
}

type ClientNames = Pick<Labels['names'], 'editor' | 'machine' | 'operatingSystem'>

const selectProjects = prepare((db, { userId }: { userId: number }) =>
  db.selectFrom('projects').select(['id', 'name']).where('user_id', '=', userId),
)

const selectClients = prepare((db, { userId }: { userId: number }) =>
  db
    .selectFrom('clients')
    .select(['id', 'machine', 'editor', 'operating_system'])
    .where('user_id', '=', userId),
)

/** Returns a function that labels any context whose language is among `sources`. */
export async function createLabeller(
  db: Db,
  userId: number,
  sources: Language[],
): Promise<(source: LabelSource) => Labels> {
  const projectRows = await selectProjects(db, { userId })
  const projects = new Map<number | null, string>(projectRows.map(row => [row.id, row.name]))
  const naming = await readNaming(db, userId)
  const clientRows = await selectClients(db, { userId })
  const clients = new Map(clientRows.map(row => [row.id, nameClient(naming, row)]))
  const noClient = nameClient(naming, { editor: null, machine: null, operating_system: null })
  const languages = spellLanguages(naming, sources)
  return source =>
    toLabels(source, projects.get(source.project_id), clients.get(source.client_id) ?? noClient, languages)
}

/** A single query, because it runs on every live upload. */
const selectJoined = prepare((db, { userId, ids }: { userId: number; ids: number[] }) =>
  db
    .selectFrom('contexts as c')
    .leftJoin('projects as p', join =>
      join.onRef('p.user_id', '=', 'c.user_id').onRef('p.id', '=', 'c.project_id'),
    )
    .leftJoin('clients as k', join =>
      join.onRef('k.user_id', '=', 'c.user_id').onRef('k.id', '=', 'c.client_id'),
    )
    .select([
      'c.id',
      'entity',
      'type',
      ...LABEL_COLUMNS,
      'p.name as project',
      'editor',
      'machine',
      'operating_system',
    ])
    .select(db.selectFrom('timelines').select('aliases').where('user_id', '=', userId).as('aliases'))
    .where('c.user_id', '=', anyUser(userId))
    .where('c.id', 'in', ids),
)

export async function labelContexts(
  db: Db,
  userId: number,
  ids: number[],
): Promise<Map<number, NamedLabels>> {
  const rows: Awaited<ReturnType<typeof selectJoined>> = []
  for (const chunk of inChunks([...new Set(ids)]))
    rows.push(...(await selectJoined(db, { userId, ids: chunk })))
  const naming = namingOf(rows[0] ?? { aliases: null })
  const languages = spellLanguages(naming, rows)
  return new Map(
    rows.map(row => [
      row.id,
      {
        ...toLabels(row, row.project, nameClient(naming, row), languages),
        fileName: fileName(entityName(row), row.path),
      },
    ]),
  )
}

function toLabels(
  { project_id, language_key, branch, category, path }: LabelSource,
  projectName: string | null | undefined,
  client: ClientNames,
  languages: Map<string, string>,
): Labels {
  const project = projectName ?? UNKNOWN
  return {
    fileKey: path === null ? null : `${project_id ?? ''}:${path}`,
    names: {
      project,
      folder: folderName(project, folderOf(path)),
      language: languages.get(language_key) ?? language_key,
      branch: branch ?? UNKNOWN,
      category,
      editor: client.editor,
      machine: client.machine,
      operatingSystem: client.operatingSystem,
    },
  }
}

function nameClient(naming: Naming, { editor, machine, operating_system }: Client): ClientNames {
  return {
    editor: naming.nameOf('editor', editor),
    machine: naming.nameOf('machine', machine),
    operatingSystem: operating_system ?? UNKNOWN,
  }
}

/**
 * The name of each stored key. An unknown language takes the spelling that sorts first, so that the order of
 * arrival does not matter.
 */
function spellLanguages(naming: Naming, sources: Language[]): Map<string, string> {
  const spellings = new Map<string, string | null>()
  for (const { language_key: key, language } of sources) {
    const chosen = spellings.get(key) ?? null
    if (chosen === null || (language !== null && language < chosen)) spellings.set(key, language)
  }
  return new Map([...spellings].map(([key, spelling]) => [key, naming.nameOf('language', spelling ?? key)]))
}
