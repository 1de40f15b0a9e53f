// Results go to standard output. Questions, progress and faults go to standard error.
import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'
import { setTimeout } from 'node:timers/promises'
import { SECOND_MS } from '../../../src/shared/time'

const CLEAR_LINE = '\r\u001B[K'

/** Progress is rarer when stderr is not a terminal, because each update then adds a line. */
const PROGRESS_EVERY_MS = process.stderr.isTTY ? SECOND_MS / 4 : 5 * SECOND_MS

export type ShowProgress = (line: string) => void

/** Shows progress while `work` runs. Work that ends within the first interval shows none. */
export async function withProgress<Result>(work: (show: ShowProgress) => Promise<Result>): Promise<Result> {
  const { stderr } = process
  let latest = ''
  let dueMs = performance.now() + PROGRESS_EVERY_MS

  function show(line = latest): void {
    latest = line
    if (!line || performance.now() < dueMs) return
    dueMs = performance.now() + PROGRESS_EVERY_MS
    // A line that wraps cannot be redrawn.
    stderr.write(stderr.isTTY ? CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1) : `${line}\n`)
  }

  // `show` also draws when called, because the timer cannot fire while SQLite blocks the event loop.
  const timer = setInterval(show, PROGRESS_EVERY_MS)
  try {
    return await work(show)
  } finally {
    clearInterval(timer)
    if (stderr.isTTY) stderr.write(CLEAR_LINE)
  }
}

/** Calls `poll` at intervals until the work ends, for work that keeps its progress in the database. */
export async function watch(work: Promise<void>, poll: () => Promise<void>): Promise<void> {
  const ended = work.then(() => true)
  while (!(await Promise.race([ended, setTimeout(PROGRESS_EVERY_MS / 2, false, { ref: false })])))
    await poll()
}

/** Prints a result in place of the progress line. */
export function print(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE)
  console.log(printable(text))
}

/** Strips control characters, because a message can quote user input and a terminal would interpret them. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, ' ')
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

export function percent(done: number, total: number): string {
  return `${Math.floor((100 * done) / Math.max(total, 1))}%`
}

/** Reads a line from the terminal. Ctrl-C and Ctrl-D reject. */
export function ask(question: string, { isSecret = false } = {}): Promise<string> {
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr
  const lines = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 })
  // The prompt is written only now, once echo is off.
  if (isSecret) process.stderr.write(question)
  return new Promise<string>((resolve, reject) => {
    lines.question(question, resolve)
    lines.on('close', () => reject(new Error('Cancelled. Nothing was changed')))
  }).finally(() => {
    lines.close()
    if (isSecret) process.stderr.write('\n')
  })
}

export function warn(warning: string): void {
  console.error(`warning: ${printable(warning)}`)
}
