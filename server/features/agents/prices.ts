import { AGENT_PRICES_MAX } from '../../../src/shared/agent-limits'
import type {
  AgentFigures,
  AgentPriceChange,
  AgentPriceForm,
  ModelPrices,
} from '../../../src/shared/api/agents'
import { UNKNOWN } from '../../../src/shared/missing-names'
import { inByteOrder } from '../../platform/db/byte-order'
import type { Db } from '../../platform/db/schema'
import { upsert } from '../../platform/db/upsert'
import { invalidInput, limitReached, notFound } from '../../platform/http/errors'
import { assertVersion } from '../../platform/http/versions'
import type { Services } from '../../services'
import type { Usage } from '../../time/rule/agents'
import { lockTimeline } from '../../time/timeline/timeline'
import { listPriceOf, modelKey, type Price } from './list-prices'
import { readAgentClients, type SessionProfile } from './profiles'

export type Tokens = Pick<Usage, 'inputTokens' | 'cachedInputTokens' | 'outputTokens'>

/** Millionths of a dollar, not yet rounded. Null if the model has no price. */
export type Estimator = (model: string, tokens: Tokens) => number | null

export function tokenCount({ inputTokens, cachedInputTokens, outputTokens }: Tokens): number {
  return inputTokens + cachedInputTokens + outputTokens
}

/** The cost of one stored row of agent totals. Every reader rounds it by the row, so that all agree. */
export function costOfRow(
  estimate: Estimator,
  model: string,
  tokens: Tokens,
  session: SessionProfile | undefined,
): Pick<AgentFigures, 'costMicros' | 'subscriptionCostMicros' | 'unpricedTokens'> {
  const cost = tokenCount(tokens) > 0 ? estimate(model, tokens) : null
  if (cost === null)
    return { costMicros: null, subscriptionCostMicros: 0, unpricedTokens: tokenCount(tokens) }
  const costMicros = Math.round(cost)
  return { costMicros, subscriptionCostMicros: session?.isSubscription ? costMicros : 0, unpricedTokens: 0 }
}

export async function createEstimator(db: Db, userId: number, nowMs: number): Promise<Estimator> {
  const own = await readOwnPrices(db, userId)
  const prices = new Map<string, Price | null>([[UNKNOWN, null]])
  return (model, tokens) => {
    if (!prices.has(model)) prices.set(model, own.get(modelKey(model)) ?? listPriceOf(model, nowMs))
    const price = prices.get(model)
    if (!price) return null
    // A dollar per million tokens is a millionth of a dollar per token.
    return (
      tokens.inputTokens * price.input +
      tokens.cachedInputTokens * price.cachedInput +
      tokens.outputTokens * price.output
    )
  }
}

export async function readOwnPrices(db: Db, userId: number): Promise<Map<string, AgentPriceForm>> {
  const rows = await db
    .selectFrom('agent_prices')
    .select(['model_key', 'model', 'input', 'cached_input as cachedInput', 'output'])
    .where('user_id', '=', userId)
    .orderBy(inByteOrder(db, 'model_key'))
    .execute()
  return new Map(rows.map(({ model_key, ...price }) => [model_key, price]))
}

export async function listPrices({ db, clock }: Services, userId: number): Promise<ModelPrices[]> {
  const own = await readOwnPrices(db, userId)
  const names = new Map([...own].map(([key, { model }]) => [key, model]))
  for (const { model } of (await readAgentClients(db, userId)).values())
    if (model) names.set(modelKey(model), model)
  const rows = await db
    .selectFrom('agent_prices')
    .select(['model_key', 'version'])
    .where('user_id', '=', userId)
    .execute()
  const versions = new Map(rows.map(row => [row.model_key, row.version]))
  return [...names]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, model]) => ({
      model,
      own: ratesOf(own.get(key)),
      list: listPriceOf(model, clock.now()),
      version: versions.get(key) ?? 0,
    }))
}

function ratesOf(price?: Price): Price | null {
  return price ? { input: price.input, cachedInput: price.cachedInput, output: price.output } : null
}

export function savePrice(services: Services, userId: number, price: AgentPriceChange): Promise<void> {
  const { model, input, cachedInput, output } = price
  const key = modelKey(model)
  return changePrices(services, userId, async (tx, version) => {
    if (key === '' || key === modelKey(UNKNOWN))
      throw invalidInput('model', 'Model must be the name of a model')
    const own = await readOwnPrices(tx, userId)
    const listed = (await listPrices({ ...services, db: tx }, userId)).find(
      each => modelKey(each.model) === key,
    )
    const stored = listed ?? { model, own: null, list: listPriceOf(model, services.clock.now()), version: 0 }
    await assertVersion(price.version, stored.version, () => stored)
    if (!own.has(key) && own.size >= AGENT_PRICES_MAX)
      throw limitReached(`You have set ${AGENT_PRICES_MAX} prices, which is the limit. Remove one first`)
    const row = { user_id: userId, model_key: key, model, input, cached_input: cachedInput, output, version }
    await upsert(tx, 'agent_prices', ['user_id', 'model_key'], [row])
  })
}

export function deletePrice(services: Services, userId: number, model: string): Promise<void> {
  return changePrices(services, userId, async tx => {
    await tx
      .deleteFrom('agent_prices')
      .where(where => where.and({ user_id: userId, model_key: modelKey(model) }))
      .returning('model')
      .executeTakeFirstOrThrow(() => notFound('Price'))
  })
}

/** Raises the revision, so that open screens fetch the new estimates. */
async function changePrices(
  services: Services,
  userId: number,
  work: (tx: Db, revision: number) => Promise<void>,
): Promise<void> {
  const revision = await lockTimeline(services.db, userId, async ({ tx, timeline }) => {
    await work(tx, timeline.revision + 1)
    return ++timeline.revision
  })
  services.sockets.emit(userId, 'statsChanged', { revision })
}
