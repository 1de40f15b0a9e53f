import { z } from 'zod'
import { DAY_MS, HOUR_MS, SECOND_MS } from '../../../../src/shared/time'
import type { WakaTimeNames } from '../files/senders'
import { readWakaTimeDump } from '../files/wakatime-dump'
import { type ImportBatch, ImportError } from '../records'
import { CallFailure } from './answers'
import type { Download } from './caller'
import { EARLIEST, type Source } from './source'

const POLL_MS = 10 * SECOND_MS
const PREPARATION_MAX_MS = 2 * HOUR_MS
/** The part of the progress bar that waiting for the dump takes up. */
const PREPARATION_SHARE = 0.2

const Dump = z.object({
  type: z.string().nullish(),
  status: z.string().nullish(),
  percent_complete: z.number().nullish(),
  has_failed: z.boolean().nullish(),
  is_stuck: z.boolean().nullish(),
  download_url: z.string().nullish(),
  created_at: z.string().nullish(),
})
const Dumps = z.object({ data: z.array(Dump) })

export interface ReadyDump {
  url: string
  /** Undefined if the server does not say. */
  madeAtMs?: number
}

/** Has the server prepare all heartbeats as one file. Returns nothing if it cannot, whatever the reason. */
export async function* prepareDump({
  caller,
  userUrl,
}: Source): AsyncGenerator<ImportBatch, ReadyDump | undefined> {
  const dumpsUrl = `${userUrl}/data_dumps`
  try {
    await caller
      .json(dumpsUrl, z.unknown(), { body: { type: 'heartbeats', email_when_finished: false } })
      .catch((error: unknown) => {
        // It makes no new dump while an earlier one has not expired.
        if (!(error instanceof CallFailure) || error.facts.status !== 400) throw error
      })
    for (let waitedMs = 0; waitedMs < PREPARATION_MAX_MS; waitedMs += POLL_MS) {
      const dump = (await caller.json(dumpsUrl, Dumps)).data
        .filter(each => each.type === 'heartbeats' && !each.has_failed && !each.is_stuck)
        .sort((a, b) => (b.created_at ?? '').localeCompare(a.created_at ?? ''))[0]
      if (!dump) return undefined
      if (dump.status === 'Completed') {
        if (!dump.download_url || !URL.canParse(dump.download_url, dumpsUrl)) return undefined
        const madeAtMs = Date.parse(dump.created_at ?? '')
        return {
          url: new URL(dump.download_url, dumpsUrl).href,
          ...(madeAtMs > EARLIEST * DAY_MS && { madeAtMs }),
        }
      }
      const share = Math.min(1, Math.max(0, (dump.percent_complete ?? 0) / 100))
      yield { records: [], progress: share * PREPARATION_SHARE }
      await caller.wait(POLL_MS)
    }
  } catch (error) {
    if (!(error instanceof CallFailure) || error.facts.endsImport) throw error
  }
  return undefined
}

export async function* readDump(
  { caller }: Source,
  names: WakaTimeNames,
  url: string,
): AsyncGenerator<ImportBatch> {
  let download: Download | undefined
  try {
    download = await caller.download(url)
    for await (const records of readWakaTimeDump(download.bytes, names)) {
      yield { records, progress: PREPARATION_SHARE + (1 - PREPARATION_SHARE) * download.progress() }
    }
  } catch (error) {
    if (!(error instanceof CallFailure)) throw error
    throw new ImportError(
      'source_unreachable',
      `The export could not be downloaded: ${error.message}. Importing again doubles nothing`,
    )
  } finally {
    download?.close()
  }
}
