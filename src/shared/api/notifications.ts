import { z } from 'zod'
import { LOCALES } from '../choices'
import { URL_MAX } from '../limits'
import { type EndpointTable, IdParams, Instant, Success, successWith, text } from './envelope'

export const Notification = z.object({
  _id: z.string(),
  kind: z.string().describe('Such as `machine`, `achievement` or `report`. More may be added.'),
  message: z.string(),
  link: z.string().describe('The path of the screen that it concerns.'),
  read: z.boolean(),
  createdAt: Instant,
})
export type Notification = z.infer<typeof Notification>

export const NOTIFICATION_ID = /^\d{1,9}$/

export const NotificationQuery = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  cursor: z
    .string()
    .regex(NOTIFICATION_ID, 'is not an id')
    .optional()
    .describe('The `nextCursor` of the previous page.'),
  language: z.enum(LOCALES).optional().describe("Of the messages. The account's own when missing."),
})
export type NotificationQuery = z.infer<typeof NotificationQuery>

export const NotificationPage = successWith(z.array(Notification)).extend({
  unread: z.int().describe('On all pages together.'),
  nextCursor: z.string().nullable().describe('Null on the last page.'),
})
export type NotificationPage = z.infer<typeof NotificationPage>

export const MAX_BROWSERS = 20

const PushKey = z.object({
  publicKey: z.string().describe("The server's VAPID key, in base64url: a browser's `applicationServerKey`."),
})

/** As a browser's `PushSubscription.toJSON()` gives it. */
export const PushSubscriptionRequest = z.object({
  endpoint: text(URL_MAX).describe('An https address on the open internet.'),
  keys: z.object({
    p256dh: z.string().regex(/^[\w-]{87}=?$/, 'must be 65 bytes in base64url'),
    auth: z.string().regex(/^[\w-]{22}(==)?$/, 'must be 16 bytes in base64url'),
  }),
})
export type PushSubscriptionRequest = z.infer<typeof PushSubscriptionRequest>

/** The setting that an unsubscribe link turns off. */
export const MailTopic = z.enum(['email', 'weekly', 'monthly'])
export type MailTopic = z.infer<typeof MailTopic>

export const UnsubscribeQuery = z.object({ token: text(128).describe('From the link in a mail.') })

export const MailSubscription = z.object({ topic: MailTopic, isSubscribed: z.boolean() })
export type MailSubscription = z.infer<typeof MailSubscription>

export const NOTIFICATION_ENDPOINTS = {
  'GET /notifications/push': {
    summary: 'Read the key that a browser subscribes with',
    response: { 200: successWith(PushKey) },
  },
  'PUT /notifications/push': {
    summary: 'Push your notifications to this browser',
    description: `A token has one subscription, which ends with it. An account has up to ${MAX_BROWSERS}.`,
    body: PushSubscriptionRequest,
    response: { 200: Success },
  },
  'DELETE /notifications/push': { summary: 'Stop pushing to this browser', response: { 200: Success } },
  'GET /notifications': {
    summary: 'List your notifications, the newest first',
    querystring: NotificationQuery,
    response: { 200: NotificationPage },
  },
  'PUT /notifications/:id/read': {
    summary: 'Mark a notification as read',
    params: IdParams,
    response: { 200: Success },
  },
  'PUT /notifications/read': {
    summary: 'Mark all your notifications as read',
    response: { 200: Success },
  },
  'GET /notifications/unsubscribe/status': {
    summary: 'Read what an unsubscribe link would turn off',
    querystring: UnsubscribeQuery,
    response: { 200: successWith(MailSubscription) },
  },
  'POST /notifications/unsubscribe': {
    summary: 'Turn off the kind of mail that a link came in',
    description: "Also the target of a mail's `List-Unsubscribe` header. Any body is ignored.",
    querystring: UnsubscribeQuery,
    response: { 200: successWith(MailSubscription) },
  },
} satisfies EndpointTable
