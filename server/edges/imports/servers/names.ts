import { z } from 'zod'
import { USER_AGENT_MAX } from '../../../../src/shared/api/heartbeats'
import type { WakaTimeNames } from '../files/senders'
import { CallFailure } from './answers'
import type { Caller } from './caller'
import type { Source } from './source'

const PAGES_MAX = 500
/** Limits one list, so that a server cannot exhaust memory. */
const CHARACTERS_MAX = 10_000_000

const Page = z.object({
  data: z.array(z.object({ id: z.string(), value: z.string().nullish() }).nullable().catch(null)),
  total_pages: z.number().nullish(),
})

/** What the ids in a source's heartbeats stand for. */
export async function fetchNames({ caller, userUrl, wakapiUrl }: Source): Promise<WakaTimeNames> {
  // Wakapi's ids are the names themselves, and on SQLite its list of user agents always fails.
  const list = (name: string): Promise<Map<string, string>> =>
    fetchList(caller, `${userUrl}/${name}`, { isOptional: wakapiUrl !== undefined })
  return {
    userAgents: await list('user_agents'),
    machines: await list('machine_names'),
  }
}

async function fetchList(
  caller: Caller,
  url: string,
  { isOptional }: { isOptional: boolean },
): Promise<Map<string, string>> {
  const names = new Map<string, string>()
  let characters = 0
  try {
    for (let page = 1; page <= PAGES_MAX; page++) {
      const { data, total_pages: pageCount } = await caller.json(`${url}?page=${page}`, Page, {
        triesOnce: isOptional,
      })
      for (const entry of data) {
        if (!entry?.value) continue
        characters += entry.id.length + entry.value.length
        if (characters > CHARACTERS_MAX) return names
        names.set(entry.id, entry.value.slice(0, USER_AGENT_MAX))
      }
      if (data.length === 0 || page >= (pageCount ?? 1)) break
    }
  } catch (error) {
    // A missing list is tolerated. A temporary failure is not, or the whole history would lose its names.
    if (!(error instanceof CallFailure) || error.facts.endsImport) throw error
    if (error.facts.isTemporary && !isOptional) throw error
  }
  return names
}
