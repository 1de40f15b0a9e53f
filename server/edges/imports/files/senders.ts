import { LRUCache } from 'lru-cache'
import { makeSender, type Sender } from '../../../time/senders/sender'

const SENDERS_MAX = 1000
const KEYS_MAX_CHARACTERS = 1_000_000

/** A UUID, or a word that a source writes where it knows no name. */
const NO_NAME = /^([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|unknown|unknown\/0|null|none)$/i

/** The values of `user_agent_id` and `machine_name_id`, which only WakaTime's API knows. */
export interface WakaTimeNames {
  userAgents: Map<string, string>
  machines: Map<string, string>
}

/** Returns a function that tells who sent a heartbeat in WakaTime's form, from a file or a server. */
export function senderFinder(names?: WakaTimeNames): (item: Record<string, unknown>) => Sender {
  const senderOf = rememberSenders(makeSender)
  return item => {
    const [agentId, machineId] = [textOf(item.user_agent_id), textOf(item.machine_name_id)]
    // Wakapi's ids are the names themselves. Only a user agent has a slash, which tells them from other ids.
    const hasNamesAsIds = agentId.includes('/')
    const userAgent = names?.userAgents.get(agentId) ?? (hasNamesAsIds ? agentId : '')
    const isMachineName = hasNamesAsIds || names?.machines.size === 0
    const machine = names?.machines.get(machineId) ?? (isMachineName ? machineId : '')
    return senderOf(realName(textOf(item.user_agent)) || realName(userAgent), realName(machine))
  }
}

export function realName(name: string): string {
  return NO_NAME.test(name.trim()) ? '' : name
}

/** A history has millions of rows but few senders, so each is worked out once. */
export function rememberSenders<Names extends string[]>(
  make: (...names: Names) => Sender,
): (...names: Names) => Sender {
  const senders = new LRUCache<string, Sender>({
    max: SENDERS_MAX,
    maxSize: KEYS_MAX_CHARACTERS,
    sizeCalculation: (_sender, key) => key.length + 1,
  })
  return (...names) => {
    const key = names.join('\0')
    let sender = senders.get(key)
    if (!sender) senders.set(key, (sender = make(...names)))
    return sender
  }
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : ''
}
