import { z } from 'zod'
import { CARD_LINK_EXTRAS, CARD_LINK_NAME_MAX, CARD_LINKS_MAX } from '../card-links'
import { type EndpointTable, IdParams, Instant, Success, successWith, text } from './envelope'

const Extras = z
  .array(z.enum(CARD_LINK_EXTRAS))
  .max(CARD_LINK_EXTRAS.length)
  .describe("What WakaTime's and Wakapi's routes show through it beyond a public profile.")

export const CardLinkForm = z.object({
  name: text(CARD_LINK_NAME_MAX).trim().min(1).describe('Only you see it.'),
  shows: Extras.default([]),
})
export type CardLinkForm = z.infer<typeof CardLinkForm>

export const CardLink = z.object({
  id: z.string(),
  name: z.string(),
  token: z.string().describe('Takes the place of your username in the address of a card or a badge.'),
  shows: Extras,
  createdAt: Instant,
  lastUsedAt: Instant.nullable().describe('Updated at most once an hour.'),
})
export type CardLink = z.infer<typeof CardLink>

export const CARD_LINK_ENDPOINTS = {
  'GET /user/card-links': {
    summary: 'List your card links',
    description: 'The newest come first. No API key can call this.',
    response: { 200: successWith(z.array(CardLink)) },
  },
  'POST /user/card-links': {
    summary: 'Make a card link',
    description: `It shows your cards and badges to whoever has it, even while your profile is private. You can have ${CARD_LINKS_MAX}. A private server makes none.`,
    body: CardLinkForm,
    response: { 201: successWith(CardLink) },
  },
  'DELETE /user/card-links/:id': {
    summary: 'Revoke a card link',
    params: IdParams,
    response: { 200: Success },
  },
} satisfies EndpointTable
