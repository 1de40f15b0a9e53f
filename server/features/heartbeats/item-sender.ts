import { USER_AGENT_MAX } from '../../../src/shared/api/heartbeats'
import { NAME_MAX } from '../../../src/shared/limits'
import { type Sender, withNames } from '../../time/senders/sender'
import { clean, type FieldReader } from './field-reader'
import type { Item } from './read-item'

/** What an item says of its sender outranks the headers, because one request can carry several senders' items. */
export function uploadedSender(item: Item, headers: Sender, fields: FieldReader): Sender {
  return {
    userAgent: userAgentOf(item, headers, fields, 'replace'),
    machine: fields.name('machine', item.machine) ?? headers.machine,
  }
}

/** A row's names only fill gaps, because they are mostly what its source read from the same user agent. */
export function importedSender(item: Item, source: Sender, fields: FieldReader): Sender {
  return {
    userAgent: userAgentOf(item, source, fields, 'fill'),
    machine: source.machine ?? fields.name('machine', item.machine),
  }
}

function userAgentOf(
  item: Item,
  sender: Sender,
  fields: FieldReader,
  mode: 'replace' | 'fill',
): string | null {
  const userAgent =
    clean(fields.identifier('user_agent', item.user_agent, USER_AGENT_MAX)) ??
    clean(fields.identifier('plugin', item.plugin, USER_AGENT_MAX)) ??
    sender.userAgent
  const editor = clean(fields.identifier('editor', item.editor, NAME_MAX))
  const system = clean(fields.identifier('operating_system', item.operating_system, NAME_MAX))
  return editor || system ? withNames(userAgent, { editor, system }, mode) : userAgent
}
