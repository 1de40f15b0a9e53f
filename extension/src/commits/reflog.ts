// A reflog lists what was done in this clone, so it tells a person's own commits from those that a pull brought.
import { open } from 'node:fs/promises'
import { unlessMissing } from '../errors'

/** Enough for a few thousand entries. */
const TAIL_BYTES = 512 * 1024
const LINE = /^([\da-f]{40,64}) ([\da-f]{40,64}) [^\t]* (\d+) [+-]\d{4}(?:\t(.*))?$/

export interface ReflogEntry {
  line: string
  from: string
  to: string
  timeMs: number
  message: string
}

export interface Change extends ReflogEntry {
  kind: 'commit' | 'amend' | 'rebase'
  branch: string | undefined
}

/** The newest entries, oldest first. A line that git is still writing is left for the next read. */
export async function readReflog(path: string): Promise<ReflogEntry[]> {
  const file = await unlessMissing(open(path))
  if (!file) return []
  try {
    const { size } = await file.stat()
    const position = Math.max(size - TAIL_BYTES, 0)
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(size - position), position })
    const lines = buffer
      .toString('utf8', 0, bytesRead)
      .split('\n')
      .slice(position > 0 ? 1 : 0, -1)
    return lines.flatMap(line => {
      const [, from, to, seconds, message = ''] = LINE.exec(line) ?? []
      return from && to ? { line, from, to, timeMs: Number(seconds) * 1000, message } : []
    })
  } finally {
    await file.close()
  }
}

/** The commits, amends and finished rebases in HEAD's log, each with the branch that it was made on. */
export function changesIn(entries: ReflogEntry[], currentBranch: string | undefined): Change[] {
  const switches = entries.map(switchOf)
  const lastSwitch = switches.findLastIndex(each => each !== undefined)
  let branch = switches.find(each => each !== undefined)?.from
  let isRebasing = false

  return entries.flatMap((entry, index): Change[] => {
    const action = entry.message.split(':', 1)[0] ?? ''
    if (switches[index]) branch = switches[index].to
    if (/\((start|finish|abort)\)$/.test(action) || action === 'checkout')
      isRebasing = action.endsWith('(start)')
    if (action.endsWith('(finish)')) return [{ ...entry, kind: 'rebase', branch }]
    // The end of the rebase reports what is left of these.
    if (isRebasing || !/^(commit|cherry-pick|revert)\b/.test(action)) return []
    const kind = action === 'commit (amend)' ? 'amend' : 'commit'
    // Only HEAD itself knows whether a name that was checked out is a branch or a tag.
    return [{ ...entry, kind, branch: index > lastSwitch ? currentBranch : branch }]
  })
}

function switchOf({
  message,
}: ReflogEntry): { from: string | undefined; to: string | undefined } | undefined {
  const [, returned] = /^[^:]*\((?:finish|abort)\): returning to refs\/heads\/(.+)$/.exec(message) ?? []
  if (returned) return { from: returned, to: returned }
  const [, from, to] =
    /^checkout: moving from (\S+) to (\S+)$/.exec(message) ??
    /^Branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/.exec(message) ??
    []
  return from && to ? { from: unlessDetached(from), to: unlessDetached(to) } : undefined
}

function unlessDetached(name: string): string | undefined {
  return /^([\da-f]{7,64}|HEAD|.*[~^].*)$/.test(name) ? undefined : name
}
