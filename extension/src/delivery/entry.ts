import * as z from 'zod/mini'

/**
 * A recorded heartbeat as the queue stores it. This is version 1 of the format on disk, which every later
 * release must read: add optional fields only. It keeps the full path, which is never sent, so that privacy
 * settings switched on later can still be applied.
 */
export const Entry = z.object({
  timeMs: z.number(),
  kind: z.enum(['file', 'terminal']),
  path: z.string(),
  project: z.optional(z.object({ root: z.string(), name: z.string(), branch: z.optional(z.string()) })),
  workspaceFolder: z.optional(z.string()),
  language: z.optional(z.string()),
  category: z.string(),
  isWrite: z.boolean(),
  position: z.optional(z.object({ lines: z.number(), line: z.number(), column: z.number() })),
  counts: z.optional(
    z.object({ linesAdded: z.number(), linesRemoved: z.number(), charactersTyped: z.number() }),
  ),
  /** What was hidden when it was recorded stays hidden. */
  hidden: z.optional(z.object({ file: z.boolean(), project: z.boolean(), branch: z.boolean() })),
  userAgent: z.string(),
})
export type Entry = z.infer<typeof Entry>
