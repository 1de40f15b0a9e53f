// Runs only git's plumbing, which starts no pager, hook or signature check that a repository could name.
import { execFile } from 'node:child_process'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { REPLACES_MAX } from '../../../src/shared/commit-limits'
import type { Checkout } from '../project/git'
import { type Change, readReflog } from './reflog'

/** The most commits that are read from each side of a rebase. */
const COMMITS_MAX = 2000
const LIMITS = { timeout: 30_000, maxBuffer: 64 * 1024 * 1024 }

export interface MadeCommit {
  hash: string
  timeMs: number
  subject: string
  replaces: string[]
}

interface GitCommit {
  hash: string
  authoredMs: number
  committedMs: number
  /** Its author is the person who committed it. */
  isOwn: boolean
  subject: string
}

/** The person's own commits that a change made, oldest first. */
export async function commitsOf(checkout: Checkout, change: Change): Promise<MadeCommit[]> {
  if (change.kind === 'rebase') return copiesOf(checkout, change)
  const replaces = change.kind === 'amend' ? [change.from] : []
  return (await list(checkout, '--no-walk', change.to))
    .filter(({ isOwn }) => isOwn)
    .map(({ hash, committedMs, subject }) => ({ hash, timeMs: committedMs, subject, replaces }))
}

/** Relative to the checkout's root. */
export async function filesOf(checkout: Checkout, hash: string): Promise<string[]> {
  const flags = ['--no-commit-id', '--name-only', '--no-renames', '--root', '-r', '-z']
  return (await git(checkout, 'diff-tree', ...flags, hash)).split('\0').filter(Boolean)
}

/** Pairs the commits that a rebase dropped with its copies, which keep their author dates. */
async function copiesOf(checkout: Checkout, { branch = '', to }: Change): Promise<MadeCommit[]> {
  // HEAD's log lacks the old tip if the rebase was started from another branch.
  const moves = await readReflog(join(checkout.sharedFolder, 'logs/refs/heads', branch))
  const from = moves.findLast(move => move.to === to && move.message.includes('(finish):'))?.from
  if (!from) return []
  const dropped = (await list(checkout, from, `^${to}`)).filter(({ isOwn }) => isOwn)
  const unpaired = new Set((await list(checkout, to, `^${from}`)).filter(({ isOwn }) => isOwn))

  const copies = new Map<GitCommit, MadeCommit>()
  for (const isReworded of [false, true]) {
    for (const old of dropped.filter(each => !copies.has(each))) {
      const copy = [...unpaired].find(
        each => each.authoredMs === old.authoredMs && (isReworded || each.subject === old.subject),
      )
      if (!copy) continue
      unpaired.delete(copy)
      copies.set(old, {
        hash: copy.hash,
        timeMs: copy.authoredMs,
        subject: copy.subject,
        replaces: [old.hash],
      })
    }
  }

  // One without a copy was squashed into the commit that it names, or else into the one before it.
  let previous: MadeCommit | undefined
  for (const old of dropped) {
    previous = copies.get(old) ?? previous
    if (copies.has(old)) continue
    const named = /^(?:(?:fixup|squash|amend)! )+(.+)/.exec(old.subject)?.[1]
    const heir = [...copies].find(([{ subject }]) => subject === named)?.[1] ?? previous
    if (heir && heir.replaces.length < REPLACES_MAX) heir.replaces.push(old.hash)
  }
  return dropped.flatMap(old => copies.get(old) ?? [])
}

async function list(checkout: Checkout, ...revisions: string[]): Promise<GitCommit[]> {
  const format = '--format=%H%x00%at%x00%ct%x00%ae%x00%ce%x00%s'
  // A commit that was amended long ago may have been pruned.
  const flags = ['--ignore-missing', '--encoding=UTF-8', '--topo-order', `--max-count=${COMMITS_MAX}`]
  const lines = (await git(checkout, 'rev-list', format, ...flags, ...revisions, '--')).split('\n')
  return lines.toReversed().flatMap(line => {
    const [hash = '', authored, committed, author = '', committer = '', subject] = line.split('\0')
    if (subject === undefined) return []
    const isOwn = author.toLowerCase() === committer.toLowerCase()
    return {
      hash,
      authoredMs: Number(authored) * 1000,
      committedMs: Number(committed) * 1000,
      isOwn,
      subject,
    }
  })
}

async function git({ root }: Checkout, ...args: string[]): Promise<string> {
  // Windows looks for a program in the working folder first, so that must not be the repository.
  const options = { ...LIMITS, cwd: homedir(), windowsHide: true }
  return (await promisify(execFile)('git', ['-C', root, '-c', 'core.fsmonitor=', ...args], options)).stdout
}
