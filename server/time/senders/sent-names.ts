import { USER_AGENT_MAX } from '../../../src/shared/api/heartbeats'

/**
 * The editor and system that a heartbeat names in fields of their own. They are stored at the end of its user
 * agent, as in `curl/8.5.0 (editor="Godot") (os="Linux")`, so they go wherever that goes.
 */
export interface SentNames {
  editor: string | null
  system: string | null
}

const NAMES = /(?: ?\(editor="([^"]+)"\))?(?: ?\(os="([^"]+)"\))?$/

export function splitNames(stored: string): SentNames & { userAgent: string } {
  const match = NAMES.exec(stored)
  const [editor = null, system = null] = [1, 2].map(group => match?.[group]?.trim() || null)
  return { userAgent: stored.slice(0, match?.index), editor, system }
}

export function joinNames(userAgent: string, { editor, system }: SentNames): string {
  const names = comment('editor', editor) + comment('os', system)
  return (userAgent.slice(0, USER_AGENT_MAX - names.length) + names).trim().toWellFormed()
}

function comment(label: string, name: string | null): string {
  return name ? ` (${label}="${name.replaceAll('"', "'").replace(/\p{Cc}/gu, ' ')}")` : ''
}
