import { z } from 'zod'
import type { AliasForm } from '../../../../src/shared/api/aliases'
import { NAME_MAX } from '../../../../src/shared/limits'
import { DAY_MS, SECOND_MS, toInstant } from '../../../../src/shared/time'
import { fold, UNKNOWN } from '../../../time/rule/names'
import { makeSender } from '../../../time/senders/sender'
import { parseUserAgent } from '../../../time/senders/user-agent'
import { isObject } from '../files/json-value'
import { textOf } from '../files/senders'
import type { SourceNames } from '../records'
import { CallFailure } from './answers'
import type { Caller } from './caller'

/** Each name can cost a request. */
const NAMES_MAX = 1000
/** No timeout of Wakapi's is shorter, so a gap under this has earned time. */
const SURE_GAP_SECONDS = 60
/** The year 5138. A later time is a fault, and may not fit in a date. */
const MAX_TIME_MS = 1e14
/** Wakapi shows time with no label under the first, and with no name under the second. */
const [NO_LABEL, NO_NAME] = ['default', 'unknown']
/** The filter that picks time with no name. */
const NO_NAME_FILTER = '-'

type Kind = 'project' | AliasForm['kind']

const Keys = z
  .array(z.object({ key: z.string() }))
  .nullish()
  .transform(items => items?.map(({ key }) => key) ?? [])
const Summary = z.object({ projects: Keys, languages: Keys, editors: Keys, machines: Keys, labels: Keys })
type Summary = z.infer<typeof Summary>

interface Sighting {
  kind: Kind
  /** As Wakapi stores it. */
  name: string
  /** When the name earned time, most likely. */
  timeMs: number
  isSure: boolean
  userAgent: string
}

/**
 * Finds a Wakapi's aliases and labels. Its API lists neither, but its summaries apply both: a summary that is
 * filtered by a stored name shows that name's alias and labels.
 */
export class WakapiNames {
  readonly #sightings = new Map<string, Sighting>()
  #hasSeenAll = true

  constructor(
    private readonly caller: Caller,
    private readonly apiUrl: string,
  ) {}

  /** Takes one day's heartbeats, in order. */
  note(items: unknown[]): void {
    const heartbeats = items.filter(isObject)
    heartbeats.forEach((item, index) => {
      const gapSeconds = Number(heartbeats[index + 1]?.time) - Number(item.time)
      const timeMs = Number(item.time) * SECOND_MS
      if (!(gapSeconds > 1 && timeMs > 0 && timeMs < MAX_TIME_MS)) return
      const userAgent = textOf(item.user_agent_id)
      const seen = { timeMs, isSure: gapSeconds < SURE_GAP_SECONDS, userAgent }
      this.#note({ kind: 'project', name: textOf(item.project) || NO_NAME, ...seen })
      this.#note({ kind: 'language', name: textOf(item.language), ...seen })
      this.#note({ kind: 'editor', name: storedEditorOf(userAgent), ...seen })
      this.#note({ kind: 'machine', name: textOf(item.machine_name_id), ...seen })
    })
  }

  /** The history is stored by now, so a failed call only makes the result incomplete. */
  async ask(): Promise<SourceNames> {
    const names: SourceNames = { merges: [], aliases: [], labels: [], isComplete: this.#hasSeenAll }
    if (this.#sightings.size === 0) return names
    try {
      const all = await this.#summary({ interval: 'all_time' })
      const hasLabels = all.labels.some(label => label !== NO_LABEL)
      for (const sighting of this.#sightings.values()) {
        const { kind, name } = sighting
        const isShown = all[`${kind}s`].some(key => fold(key) === fold(name))
        if (!isShown || (kind === 'project' && hasLabels)) await this.#askAbout(sighting, names)
      }
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error
      names.isComplete = false
    }
    return names
  }

  #note(sighting: Sighting): void {
    if (sighting.name === '' || sighting.name.length > NAME_MAX) return
    const key = `${sighting.kind} ${sighting.name}`
    const known = this.#sightings.get(key)
    if (!known && this.#sightings.size === NAMES_MAX) this.#hasSeenAll = false
    else if (!known?.isSure) this.#sightings.set(key, sighting)
  }

  async #askAbout({ kind, name, timeMs }: Sighting, names: SourceNames): Promise<void> {
    // Wakapi measures a filtered summary afresh, so it is asked for two days and not for all time.
    const summary = await this.#summary({
      from: toInstant(timeMs - DAY_MS),
      to: toInstant(timeMs + DAY_MS),
      [kind]: name === NO_NAME ? NO_NAME_FILTER : name,
    })
    const [shown, ...others] = summary[`${kind}s`]
    if (shown === undefined || others.length > 0) return
    if (fold(shown) !== fold(name)) {
      if (kind === 'project') names.merges.push({ from: name, into: shown })
      else names.aliases.push({ kind, from: this.#nameHere(kind, name), into: this.#nameHere(kind, shown) })
    }
    const labels = summary.labels.filter(label => label !== NO_LABEL)
    if (kind === 'project' && labels.length > 0 && !names.labels.some(({ project }) => project === shown))
      names.labels.push({ project: shown, labels })
  }

  /** What Stint calls one of Wakapi's names: "VS Code" for "Vscode", and a machine without its escapes. */
  #nameHere(kind: AliasForm['kind'], name: string): string {
    if (kind === 'machine') return makeSender('', name).machine ?? UNKNOWN
    const userAgent = kind === 'editor' && this.#sightings.get(`editor ${storedSpelling(name)}`)?.userAgent
    return userAgent ? parseUserAgent(userAgent).editor : name
  }

  #summary(query: Record<string, string>): Promise<Summary> {
    return this.caller.json(`${this.apiUrl}/summary?${new URLSearchParams(query).toString()}`, Summary)
  }
}

/** Wakapi's API gives no heartbeat's editor. It is the first product that is not WakaTime's, or the plugin's prefix. */
function storedEditorOf(userAgent: string): string {
  const products = userAgent.split(' ').flatMap(word => (word.includes('/') ? word.split('/', 1) : []))
  const editor =
    products.find(name => !/wakatime/i.test(name)) ?? products.at(-1)?.replace(/-?wakatime$/i, '')
  return storedSpelling(editor ?? '')
}

function storedSpelling(editor: string): string {
  return editor.charAt(0).toUpperCase() + editor.slice(1).toLowerCase()
}
