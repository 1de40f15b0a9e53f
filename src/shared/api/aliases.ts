import { z } from 'zod'
import { ALIAS_KINDS, ALIASES_MAX } from '../aliases'
import { NAME_MAX } from '../limits'
import { type EndpointTable, IdParams, Instant, Success, successWith, text } from './envelope'

const Name = text(NAME_MAX)
  .transform(name => name.trim().toWellFormed().normalize())
  .refine(name => name !== '', 'must not be empty')

export const AliasForm = z.object({
  kind: z.enum(ALIAS_KINDS),
  from: Name.describe('The name to replace. It need not have any time yet.'),
  into: Name.describe('The name to show its time under. It may be a new one.'),
})
export type AliasForm = z.infer<typeof AliasForm>

export const Alias = z.object({
  id: z.string(),
  kind: z.enum(ALIAS_KINDS),
  from: z.string(),
  into: z.string(),
  shownAs: z.string().describe('The name at the end of the chain, if `into` has an alias too.'),
  createdAt: Instant,
})
export type Alias = z.infer<typeof Alias>

export const ALIAS_ENDPOINTS = {
  'GET /aliases': {
    summary: 'List your aliases for languages, editors and machines',
    description: 'Oldest first.',
    response: { 200: successWith(z.array(Alias)) },
  },
  'POST /aliases': {
    summary: 'Show a language, editor or machine under another name',
    description: `It holds for all history and all later time, and changes no heartbeat. An account can hold ${ALIASES_MAX} aliases.`,
    body: AliasForm,
    response: { 201: successWith(Alias) },
  },
  'DELETE /aliases/:id': { summary: 'Undo an alias', params: IdParams, response: { 200: Success } },
} satisfies EndpointTable
