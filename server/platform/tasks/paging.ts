import { setImmediate } from 'node:timers/promises'

/** How long a page of long work may hold the event loop. */
export const PAGE_BUDGET_MS = 20

/** An upload takes this many turns of the event loop, and would otherwise wait for a page before each. */
const TURNS_BETWEEN_PAGES = 3

/** Lets waiting requests run. SQLite's driver is synchronous, so awaiting a query does so only now and then. */
export async function yieldToOthers(): Promise<void> {
  for (let turn = 0; turn < TURNS_BETWEEN_PAGES; turn++) await setImmediate()
}

/** Passes pages through, and lets waiting requests run after each one, or once `budgetMs` is used up. */
export async function* inPages<Page>(
  pages: Iterable<Page> | AsyncIterable<Page>,
  budgetMs = 0,
): AsyncGenerator<Page> {
  let deadline = performance.now() + budgetMs
  for await (const page of pages) {
    yield page
    if (performance.now() < deadline) continue
    await yieldToOthers()
    deadline = performance.now() + budgetMs
  }
}

/** Calls `doPage` until it returns false, and lets waiting requests run between the calls. */
export async function repeatInPages(doPage: () => Promise<boolean>): Promise<void> {
  while (await doPage()) await yieldToOthers()
}
