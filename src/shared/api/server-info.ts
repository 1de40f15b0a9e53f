import { z } from 'zod'

export const ServerInfo = z.object({
  version: z.string(),
  publicUrl: z.string().nullable(),
  signup: z.enum(['open', 'invite']),
  needsInvitation: z.boolean().describe('False on an open server, and for the first account of any.'),
  githubRepo: z.string().nullable(),
  demo: z
    .object({ identifier: z.string(), password: z.string() })
    .nullable()
    .describe('How to sign in to the demo account, on a demo server.'),
})
export type ServerInfo = z.infer<typeof ServerInfo>
