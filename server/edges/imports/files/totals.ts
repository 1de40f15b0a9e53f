import { z } from 'zod'
import { SECOND_MS } from '../../../../src/shared/time'
import { asNumber } from '../../../features/heartbeats/field-reader'

/** Over three hundred years. It keeps the sums of a source's totals exact. */
const SECONDS_MAX = 1e10

/** A total that a source gives in seconds. */
export const TotalMs = z
  .preprocess(asNumber, z.number().min(0).max(SECONDS_MAX))
  .transform(seconds => Math.round(seconds * SECOND_MS))
