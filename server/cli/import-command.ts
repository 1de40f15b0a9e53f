import { access, constants, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Import } from '../../src/shared/api/imports'
import { SECOND_MS } from '../../src/shared/time'
import { findUser, readUser } from '../accounts/users'
import { readConfig } from '../config'
import { readImportFile } from '../imports/files/read-file'
import { readImport } from '../imports/import-rows'
import { countsInWords } from '../imports/outcome'
import { startImport } from '../imports/run-import'
import type { Services } from '../services'
import { readTimeline } from '../timeline/timeline'
import { openOfflineServices } from './offline-services'

/** A terminal redraws one line. A log gets a new one each time. */
const REPORT_EVERY_MS = process.stderr.isTTY ? SECOND_MS / 2 : 5 * SECOND_MS
const CLEAR_LINE = '\r\u001B[K'

/** `stint import`. Progress and faults go to standard error, the result to standard output. */
export async function importCommand(
  environment: NodeJS.ProcessEnv,
  name: string,
  path: string,
): Promise<void> {
  try {
    await assertReadable(path)
    const services = await openOfflineServices(readConfig(environment))
    await importFile(services, name, path).finally(() =>
      services.imports.stop().then(() => services.db.destroy()),
    )
  } catch (error) {
    console.error(`Could not import ${path}. ${printable((error as Error).message)}`)
    process.exitCode = 1
  }
}

async function assertReadable(path: string): Promise<void> {
  await access(path, constants.R_OK).catch((error: unknown) => {
    const { code } = error as NodeJS.ErrnoException
    throw new Error(code === 'ENOENT' ? 'There is no such file' : `It cannot be read (${code})`)
  })
  if (!(await stat(path)).isFile()) throw new Error('It is not a file')
}

async function importFile(services: Services, name: string, path: string): Promise<void> {
  const { db, config, imports } = services
  const user = await findUser(db, name)
  if (!user) {
    throw new Error(
      `There is no user ${name} in ${config.databaseUrl ? 'the PostgreSQL database' : config.dataDir}`,
    )
  }
  const { id } = await startImport(services, {
    userId: user.id,
    name: basename(path),
    open: () => readImportFile(path),
  })
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void imports.stop())

  const ended = imports.ended(id).then(() => true)
  while (!(await Promise.race([ended, setTimeout(REPORT_EVERY_MS, false, { ref: false })]))) {
    const running = await readImport(db, user.id, id)
    const line = `${Math.floor(running.progress * 100)}%  ${countsInWords(running)}`
    process.stderr.write(process.stderr.isTTY ? CLEAR_LINE + line : `${line}\n`)
  }
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE)

  const result = await readImport(db, user.id, id)
  console.log(countsInWords(result))
  for (const { reason, count, firstPlace } of result.reasons) {
    console.log(printable(`  ${count.toLocaleString('en')} × ${reason} (first at ${firstPlace})`))
  }
  if (result.status === 'running') throw new Error('Its end could not be recorded. Run it again')
  if (result.status === 'failed') throw new Error(result.message)
  for (const note of await notesOn(services, user.id, result)) console.log(note)
}

async function notesOn({ db }: Services, userId: number, { sourceRules, stored }: Import): Promise<string[]> {
  const { active } = await readTimeline(db, userId)
  const { timezone = active.timezone, idleTimeoutMinutes = active.idleTimeoutMinutes } = sourceRules
  const notes: string[] = []
  if (timezone !== active.timezone || idleTimeoutMinutes !== active.idleTimeoutMinutes) {
    notes.push(
      `To get the source's totals, set the time zone to ${timezone} and the idle timeout to ${idleTimeoutMinutes} minutes in Settings.`,
    )
  }
  if (stored > 0 && (await readUser(db, userId)).is_public === 1) {
    notes.push('The profile of this account is public, and now includes this history.')
  }
  return notes
}

/** A message can quote the file, whose control characters a terminal would obey. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ')
}
