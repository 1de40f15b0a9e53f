import { makeSender } from '../../../time/senders/sender'
import type { ImportRecord } from '../records'
import { jsonHeartbeat, type JsonSource } from './json-heartbeat'
import type { JsonFormat } from './json-reader'
import { isObject } from './json-value'
import type { JsonEvent } from './json-walker'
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
      const overallMs = TotalMs.safeParse(isObject(event.value) && event.value.total_duration_seconds).data
      return overallMs === undefined ? undefined : { kind: 'totals', overallMs }
    }
    if (event.path !== HEARTBEATS || this.place) return undefined
    this.place = 'the start of its heartbeats'
    // Hackatime caps a long gap at 2 minutes where Stint drops it, so no timeout gives its totals.
    return { kind: 'source', source: 'hackatime', rules: {} }
  }
}
