import { makeSender } from '../../../time/senders/sender'
import type { ImportRecord } from '../records'
import { jsonHeartbeat, type JsonSource } from './json-heartbeat'
import type { JsonFormat } from './json-reader'
import { isObject } from './json-value'
import type { JsonEvent } from './json-walker'
import { BadValue } from './problems'
import { realName, rememberSenders, textOf } from './senders'
import { TotalMs } from './totals'

const INFO = '$.export_info'
const HEARTBEATS = '$.heartbeats['
const HEARTBEAT = '$.heartbeats[]'

export class HackatimeExport implements JsonFormat {
  readonly enter = [HEARTBEATS]
  readonly take = [INFO, HEARTBEAT]
  place: string | undefined

  private items = 0
  private readonly senderOf = rememberSenders(makeSender)
  private readonly source: JsonSource = {
    cutsTimes: true,
    senderOf: item => this.senderOf(textOf(item.user_agent), realName(textOf(item.machine))),
  }

  handle(event: JsonEvent): ImportRecord | undefined {
    if (event.kind === 'value' && event.path === HEARTBEAT) {
      this.place = `item ${++this.items}`
      return jsonHeartbeat(event.value, this.place, this.source)
    }
    if (event.kind === 'value' && event.path === INFO) {
      const seconds = isObject(event.value) ? event.value.total_duration_seconds : null
      if (seconds == null && !(event.value instanceof BadValue)) return undefined
      const overallMs = TotalMs.safeParse(seconds).data
      if (overallMs !== undefined) return { kind: 'totals', overallMs }
      return {
        kind: 'lostTotal',
        field: 'total_duration_seconds',
        reason: 'must be a number',
        at: 'export_info',
      }
    }
    if (event.path !== HEARTBEATS || this.place) return undefined
    this.place = 'the start of its heartbeats'
    // Hackatime caps a long gap at 2 minutes where Stint drops it, so no timeout gives its totals.
    return { kind: 'source', source: 'hackatime', rules: {} }
  }
}
