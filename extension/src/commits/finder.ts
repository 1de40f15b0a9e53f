import { createHash } from 'node:crypto'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Clock } from '../clock'
import { unlessMissing } from '../errors'
import type { PrivacyRules } from '../privacy/rules'
import { detectProject } from '../project/detect-project'
import type { Checkout } from '../project/git'
import { normalisePath } from '../project/paths'
import { type CommitEntry, judge } from './entry'
import { commitsOf, filesOf, type MadeCommit } from './history'
import { changesIn, readReflog } from './reflog'

/** The most paths that a queued commit keeps. The rules are applied to all of them before the list is cut. */
const PATHS_MAX = 200

/** A checkout, with the workspace folder through which it was found. */
type OpenCheckout = Checkout & { workspaceFolder?: string }

/**
 * Finds the commits that were made since recording began, also while the editor was closed. `folder` holds that
 * instant, and how far each checkout's reflog has been read. Windows share it: at worst two find the same commit.
 */
export class CommitFinder {
  constructor(
    private readonly folder: string,
    private readonly clock: Clock,
  ) {}

  /** Returns when recording began, which is now if it was off. */
  async begin(): Promise<number> {
    const path = join(this.folder, 'since')
    const sinceMs = Number(await unlessMissing(readFile(path, 'utf8')))
    if (sinceMs > 0) return sinceMs
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    await writeFile(path, String(this.clock.now()))
    return this.clock.now()
  }

  /** What is committed from now until the next `begin` is never found. */
  end(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true })
  }

  /** Passes a checkout's new commits to `store`, and then counts them as read. */
  async read(
    checkout: OpenCheckout,
    rules: PrivacyRules,
    store: (entries: CommitEntry[]) => Promise<void>,
  ): Promise<void> {
    const sinceMs = await this.begin()
    const cursor = join(this.folder, digestOf(checkout.gitFolder))
    const lastRead = await unlessMissing(readFile(cursor, 'utf8'))
    const reflog = await readReflog(join(checkout.gitFolder, 'logs/HEAD'))
    const changes = changesIn(reflog, checkout.branch).filter(({ timeMs }) => timeMs >= sinceMs)

    for (const change of changes.slice(
      changes.findLastIndex(({ line }) => digestOf(line) === lastRead) + 1,
    )) {
      const entries: CommitEntry[] = []
      for (const commit of await commitsOf(checkout, change))
        entries.push(...(await toEntry(checkout, change.branch, commit, rules)))
      await store(entries)
      await writeFile(cursor, digestOf(change.line))
    }
  }
}

/** Returns no entry if the rules exclude the commit. */
async function toEntry(
  checkout: OpenCheckout,
  branch: string | undefined,
  commit: MadeCommit,
  rules: PrivacyRules,
): Promise<CommitEntry[]> {
  const files = (await filesOf(checkout, commit.hash)).map(file => join(checkout.root, file))
  // A `.wakatime-project` file can give a folder a project of its own, and the commit follows its first file.
  const first = files.find(
    file => !rules.excludes({ kind: 'file', path: normalisePath(file), project: checkout }),
  )
  const place = first
    ? ({ kind: 'file', path: first } as const)
    : ({ kind: 'terminal', path: checkout.root } as const)
  const found = await detectProject({ ...place, isOnDisk: true })
  if (!found) return []

  const project = { ...found, branch: found.branch === checkout.branch ? branch : found.branch }
  const entry = {
    ...commit,
    project,
    workspaceFolder: checkout.workspaceFolder,
    paths: files.map(normalisePath),
  }
  const withheld = judge(entry, rules)
  const paths = [...new Set([...(first ? [normalisePath(first)] : []), ...entry.paths])].slice(0, PATHS_MAX)
  return withheld ? [{ ...entry, paths, withheld }] : []
}

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32)
}
