import { AgentPriceForm } from '../../../src/shared/api/agents'
import { checked, type Section } from '../../core/export-section'
import { modelKey } from './list-prices'
import { readOwnPrices, savePrice } from './prices'

export const AGENT_PRICES: Section = {
  kind: 'agentPrice',

  async *pages({ services, userId }) {
    yield [...(await readOwnPrices(services.db, userId)).values()]
  },

  // A price that the account has already is kept.
  restore: checked(AgentPriceForm, async ({ services, userId }, price) => {
    const own = await readOwnPrices(services.db, userId)
    if (!own.has(modelKey(price.model))) await savePrice(services, userId, price)
    return null
  }),
}
