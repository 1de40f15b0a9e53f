import { z } from 'zod'
import { successWith } from '../../src/shared/api/envelope'
import { Plan } from '../../src/shared/api/plans'
import { PLANS } from '../../src/shared/plans'
import { type Api, ok } from '../http/api'

export function planRoutes(api: Api): void {
  const schema = {
    tags: ['Plans'],
    summary: 'List the plans',
    description: 'A server with no payment provider charges nothing, and gives every account everything.',
    response: { 200: successWith(z.array(Plan)) },
  }
  api.get('/subscription/plans', { schema }, () => ok(PLANS))
}
