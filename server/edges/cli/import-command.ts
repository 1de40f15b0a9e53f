import { basename } from 'node:path'
import { InvalidArgumentError } from 'commander'
import type { Import } from '../../../src/shared/api/imports'
import { differingRules } from '../../../src/shared/source-rules'
import { readUser } from '../../core/accounts/users'
import { COMMAND_LINE, recordAudit } from '../../core/audit/record'
import type { Services } from '../../services'
import { readTimeline } from '../../time/timeline/timeline'
import { ENCODING_RULE, encodingNamed } from '../imports/files/decode'
import { readImportFile } from '../imports/files/read-file'
import { readImport } from '../imports/import-rows'
import { countsInWords } from '../imports/outcome'
import { startImport } from '../imports/run-import'
import { assertReadable } from './files'
import { requireUser, type Setup, withServices } from './offline-services'
import { reconciliationLines } from './reconciliation-lines'
import { percent, print, watch, withProgress } from './terminal'

export interface ImportOptions {
  user: string
  encoding?: string
}

export function parseEncoding(label: string): string {
  const name = encodingNamed(label)
  if (!name) throw new InvalidArgumentError(`It ${ENCODING_RULE}.`)
  return name
}

export async function importCommand(config: Setup, path: string, options: ImportOptions): Promise<void> {
  await assertReadable(path)
  await withServices(config, services => importFile(services, path, options))
}

async function importFile(services: Services, path: string, options: ImportOptions): Promise<void> {
  const { db, imports } = services
  const user = await requireUser(services, options.user)
  const { id } = await startImport(services, {
    userId: user.id,
    name: basename(path),
    open: () => readImportFile(path, options.encoding),
  })
  await recordAudit(db, services.clock, { action: 'data_imported', by: COMMAND_LINE, userId: user.id })
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void imports.stop())

  await withProgress(show =>
    watch(imports.ended(id), async () => {
      const running = await readImport(db, user.id, id)
      show(`${percent(running.progress, 1)}  ${countsInWords(running)}`)
    }),
  )

  const result = await readImport(db, user.id, id)
  print(countsInWords(result))
  for (const { reason, count, firstPlace } of result.reasons) {
    print(`  ${count.toLocaleString('en')} × ${reason} (first at ${firstPlace})`)
  }
  for (const { reason, outcome, count, firstPlace } of result.adjustments) {
    print(`  ${count.toLocaleString('en')} × field ${outcome}: ${reason} (first at ${firstPlace})`)
  }
  if (result.encoding) print(`Encoding: ${result.encoding}`)
  if (result.status === 'running')
    throw new Error('The end of the import could not be recorded. Run it again')
  if (result.status === 'failed') throw new Error(result.message)
  if (result.reconciliation) print(reconciliationLines(result.reconciliation).join('\n'))
  for (const note of await notesOn(services, user.id, result)) print(note)
}

async function notesOn(
  { db }: Services,
  userId: number,
  { sourceRules, keptPrivate, stored }: Import,
): Promise<string[]> {
  const rules = Object.entries(differingRules(sourceRules, (await readTimeline(db, userId)).active))
  const { settings, projectCount, projects, descriptionCount } = keptPrivate
  const notes: string[] = []
  if (rules.length > 0) {
    const list = rules.map(([name, value]) => `${name} ${String(value)}`).join(', ')
    notes.push(
      `The source counted with other settings: ${list}. Adopt them in Settings, under Data & Export.`,
    )
  }
  if (settings.length > 0) notes.push(`Made private, as in the source: ${settings.join(', ')}`)
  if (projectCount > 0) notes.push(`Projects kept private (${projectCount}): ${projects.join(', ')}`)
  if (descriptionCount > 0) notes.push(`Private descriptions left off public projects: ${descriptionCount}`)
  if (stored > 0 && (await readUser(db, userId)).is_public === 1) {
    notes.push('The profile of this account is public, and now includes this history.')
  }
  return notes
}
