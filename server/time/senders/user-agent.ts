import { USER_AGENT_MAX } from '../../../src/shared/api/heartbeats'
import { NAME_MAX } from '../../../src/shared/limits'
import { UNKNOWN } from '../rule/names'
import { productsOf } from './products'
import { rolesOf } from './roles'
import { splitNames } from './sent-names'
import { systemName, systemOf } from './systems'
import { nameOf, toolOf } from './tools'

export interface Software {
  /** An agent with no editor around it is also the editor. */
  editor: string
  operatingSystem: string
  agent: string | null
  /** In lower case and without its effort, such as `opus 4.6` or `gpt 6.1-terra`. */
  model: string | null
}

/** Editors that go by another's name, each with the mark that tells them apart. */
const DISGUISES = [
  { given: 'Chrome', mark: / OPR\//, editor: 'Opera' },
  { given: 'Chrome', mark: / EdgA?\//, editor: 'Edge' },
  // JetBrains' plugin names PyCharm after its platform.
  { given: 'Python', mark: /\bPython\/20\d\d\..* Python-wakatime\//, editor: 'PyCharm' },
]

export function parseUserAgent(stored: string): Software {
  const { userAgent, ...sent } = splitNames(stored.slice(0, USER_AGENT_MAX))
  const products = productsOf(userAgent)
  // A browser's user agent names several browsers, so only the plugin's name is used.
  const isBrowser = userAgent.startsWith('Mozilla/')
  const { editor: given, agent, model } = rolesOf(products.filter(product => product.isPlugin || !isBrowser))
  const disguise = DISGUISES.find(each => each.given === given && each.mark.test(userAgent))
  const editor = sent.editor ? nameOf(sent.editor) : (disguise?.editor ?? given)
  const system = sent.system ? systemName(sent.system) : systemOf(userAgent)
  return {
    editor: editor?.slice(0, NAME_MAX) ?? UNKNOWN,
    operatingSystem: system?.slice(0, NAME_MAX) ?? UNKNOWN,
    agent: agent?.slice(0, NAME_MAX) ?? null,
    model: model?.slice(0, NAME_MAX) ?? null,
  }
}

/** The agent behind a heartbeat that is known to be an agent's. Editors such as Cursor name no other. */
export function agentOf({ agent, editor }: Pick<Software, 'agent' | 'editor'>): string | null {
  const tool = toolOf(editor)
  return agent ?? (tool && tool.kind !== 'editor' ? tool.name : null)
}
