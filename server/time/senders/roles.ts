import { hasEffort, modelName } from './model-name'
import type { Product } from './products'
import { agentNameOf, capitalise, hasSurface, isSameTool, isSharedWithModels, nameOf, toolOf } from './tools'

export interface Roles {
  editor: string | null
  agent: string | null
  model: string | null
}

/** These plugins report whichever application is in front. */
const DESKTOP_PLUGIN = /^(macos|windows|linux|desktop)$/i
/** These plugins serve many editors, and name the one that they run in. */
const SHARED_PLUGIN = /^(vscode|vim|nvim|terminal|jetbrains)$/i
/** A browser only runs the application that a plugin is written for. */
const BROWSER = /^(chrome|chromium|firefox|(microsoft )?edge|opera|safari|brave|vivaldi|browser)$/i
/** Models that are sent with no agent or editor after them, in the lower case that WakaTime's CLI gives them. */
const MODEL_FAMILY = /^(gpt|opus|sonnet|haiku|glm|nemotron|composer|llama|codestral)$/
const CHAT_APPLICATION = /^(claude|gemini|grok|kimi|qwen|copilot)$/i

/** A program's version has three numbers or is a placeholder. A model's has one or two numbers. */
const PROGRAM_VERSION = /^(v?\d+\.\d+\.\d|(unknown|local|dev|unset)?$)/i
/** A year or a build number, which editors use. */
const BUILD_VERSION = /^v?\d{3}/
/** A word after the number, as in `2.5-pro`, other than those that mark a program's early release. */
const VARIANT =
  /^\d\d?([.-]\d+)?-(?!alpha|beta|rc|dev|pre|nightly|insider|eap|snapshot|stable|git)[a-z]+(-|$)/i
/** Older clients wrote the model in place of the agent's version: `Copilot/claude-haiku-4.5`. */
const MODEL_AS_VERSION = /^(?!v\d)[a-z]+(-[a-z]+)*-?\d/i

/** Reads `[model] [editor] agent [plugin]`. Older clients put the agent before the editor or after the plugin. */
export function rolesOf(products: Product[]): Roles {
  const [first, ...rest] = products
  const [second] = rest
  const isOnDesktop = rest.length === 1 && second && isDesktopPlugin(second)
  if (isOnDesktop && first?.name && !first.isPlugin && !isKnownModel(first)) {
    // The person is using this application. A chat application is not its maker's agent.
    const editor = CHAT_APPLICATION.test(first.name) ? capitalise(first.name) : nameOf(first.name)
    return { editor, agent: null, model: null }
  }
  if (first && isModel(first, rest)) {
    return { ...toolsOf(rest, true), model: modelName(`${first.name}/${first.version}`) || null }
  }
  const namesModel = first && isAgent(first) && MODEL_AS_VERSION.test(first.version)
  return { ...toolsOf(products, false), model: namesModel ? modelName(first.version) : null }
}

function isModel(first: Product, rest: Product[]): boolean {
  const { name, version } = first
  if (first.isPlugin || !name || !version || name.includes(' ') || hasSurface(name)) return false
  const hosts = rest.filter(product => !product.isPlugin)
  const plugins = rest.filter(product => product.isPlugin)
  const isProgramVersion = PROGRAM_VERSION.test(version)
  const hasOwnPlugin = isNamedBy(plugins, first)
  if (toolOf(name)) {
    if (!isSharedWithModels(name) || isProgramVersion || MODEL_AS_VERSION.test(version)) return false
    return !hasOwnPlugin || (isAgent(first) && (hosts.length > 0 || VARIANT.test(version)))
  }
  if (hasOwnPlugin) return false
  if (isKnownModel(first) || hasEffort(version) || VARIANT.test(version)) return true

  const hasAgent = hosts.some(isAgent)
  const hasEditor = hosts.some(host => isEditor(host) || (!isAgent(host) && isNamedBy(plugins, host)))
  // With both other places filled, only the model's is left.
  if (hasAgent && hasEditor) return true
  // An agent that runs on its own has no editor before it.
  if (rest[0] && !rest[0].isPlugin && isAgent(rest[0]) && plugins.every(isAgent)) return true
  if (isProgramVersion) return false
  if (hasEditor) return true
  if (BUILD_VERSION.test(version)) return false
  // With no plugin, a capitalised word is a program that lists its libraries.
  if (hosts.length > 0) return hasAgent || plugins.length > 0 || !/^[A-Z][a-z]/.test(name)
  return plugins.some(namesNoEditor)
}

function isKnownModel({ name, version }: Product): boolean {
  return MODEL_FAMILY.test(name) && !PROGRAM_VERSION.test(version)
}

function toolsOf(products: Product[], hasModel: boolean): Omit<Roles, 'model'> {
  const plugins = products.filter(product => product.isPlugin && product.name)
  const hasWebPlugin = plugins.some(plugin => !BROWSER.test(plugin.name) && !servesEditors(plugin))
  const hosts = products.filter(
    product => !product.isPlugin && product.name && !(hasWebPlugin && BROWSER.test(product.name)),
  )
  const lastPlugin = products.findLastIndex(product => product.isPlugin)
  const appended = lastPlugin < 0 ? [] : products.slice(lastPlugin + 1)
  const knownAgent = [...appended, ...hosts, ...plugins].find(isAgent)

  const others = hosts.filter(host => !isAgent(host))
  const host =
    others.findLast(other => isEditor(other) || isNamedBy(plugins, other)) ??
    others.find(other => !hasSurface(other.name)) ??
    others[0]
  // Any further product is the agent, but a client with no model and no plugin may just list its libraries.
  const further = others.find(
    other =>
      host &&
      !isSameTool(other.name, host.name) &&
      toolOf(other.name)?.kind !== 'editor' &&
      (hasModel || products.indexOf(other) < lastPlugin),
  )
  // A model needs an agent, so a lone unknown product is one, unless a plugin for editors vouches for it.
  const isLoneAgent = hasModel && host && !isEditor(host) && !plugins.some(servesEditors)
  const agentProduct = knownAgent ?? further ?? (isLoneAgent ? host : undefined)
  const agent = agentProduct ? agentNameOf(agentProduct.name) : null

  const named = plugins.find(plugin => !isDesktopPlugin(plugin) && !isAgent(plugin))
  const editor = host === agentProduct ? named : (host ?? named)
  return { editor: editor && editor.name !== agentProduct?.name ? nameOf(editor.name) : agent, agent }
}

function isAgent({ name }: Product): boolean {
  return toolOf(name)?.kind === 'agent'
}

function isEditor(product: Product): boolean {
  return toolOf(product.name) !== undefined && !isAgent(product)
}

function isNamedBy(plugins: Product[], { name }: Product): boolean {
  return plugins.some(plugin => isSameTool(plugin.name, name))
}

function isDesktopPlugin({ name, isPlugin }: Product): boolean {
  return isPlugin && DESKTOP_PLUGIN.test(name)
}

function servesEditors(plugin: Product): boolean {
  return isDesktopPlugin(plugin) || SHARED_PLUGIN.test(plugin.name)
}

/** Emacs's plugin, an agent's plugin and one that the CLI makes up from a transcript come with no editor. */
function namesNoEditor(plugin: Product): boolean {
  return /^emacs$/i.test(plugin.name) || isAgent(plugin) || plugin.version === 'unknown'
}
