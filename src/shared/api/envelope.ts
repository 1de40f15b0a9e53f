import { z } from 'zod'
import { DAY_START_HOUR_MAX } from '../limits'

export const Success = z.object({ success: z.literal(true) })

export function successWith<Data extends z.ZodType>(
  data: Data,
): z.ZodObject<{ success: z.ZodLiteral<true>; data: Data }> {
  return z.object({ success: z.literal(true), data })
}

/** One page of a list. */
export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{
  success: z.ZodLiteral<true>
  data: z.ZodArray<Item>
  page: z.ZodInt
  limit: z.ZodInt
  total: z.ZodInt
}> {
  return successWith(z.array(item)).extend({
    page: z.int(),
    limit: z.int(),
    total: z.int().describe('On all pages.'),
  })
}

export const Failure = z.object({
  success: z.literal(false),
  message: z.string().describe('The cause, in English.'),
  code: z.string().describe('A stable name for the cause, for programs and translations.'),
  field: z.string().optional().describe('The input at fault, when there is one.'),
  retryAfterSeconds: z.int().optional(),
  current: z.unknown().optional().describe('With `version_conflict`: the thing as it is stored now.'),
  error: z
    .string()
    .optional()
    .describe("`message` again, on WakaTime's routes, whose clients look for it here."),
})
export type Failure = z.infer<typeof Failure>

export const Instant = z.string().meta({ format: 'date-time' })
/** An offset can push the last day of 9999 into a year that an `Instant` cannot hold. */
export const SentInstant = z.iso
  .datetime({ offset: true, error: 'must be an ISO 8601 instant with a zone' })
  .refine(instant => Date.parse(instant) < Date.UTC(10_000, 0), 'must be before the year 10000')
export const Milliseconds = z.int().describe('Whole milliseconds.')

export const Version = z.int().describe('Rises with each save. Send it with the next one.')
export const SentVersion = z
  .int()
  .min(0)
  .optional()
  .describe('The `version` that you read. If the stored one differs, the answer is 409 `version_conflict`.')

export const IdParams = z.object({ id: z.string().regex(/^[\w-]{1,64}$/, 'is not an id') })

/** Free text of limited length. PostgreSQL cannot store NUL, so neither database is given one. */
export function text(max: number): z.ZodString {
  return z
    .string()
    .max(max)
    .refine(value => !value.includes('\0'), 'must not contain a NUL character')
}

interface Endpoint {
  summary: string
  description?: string
  consumes?: string[]
  params?: z.ZodType
  querystring?: z.ZodType
  body?: z.ZodType
  /** By status. An answer that is not JSON names its media type in `content`. */
  response: Record<number, z.ZodType | { description?: string; content: object }>
}

/** Paths are relative to `API_BASE`. */
export type EndpointTable = Record<`${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`, Endpoint>

export const DayStartHour = z.int().min(0).max(DAY_START_HOUR_MAX)

/** Goes beside a `timezone`. */
export const DayStart = DayStartHour.optional().describe(
  'The hour at which a day begins. Missing for midnight.',
)
