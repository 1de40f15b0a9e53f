import { isIP } from 'node:net'
import { resolve } from 'node:path'
import envPaths from 'env-paths'
import { z } from 'zod'
import { PLAN_TYPES, type PlanType } from '../../src/shared/choices'
import { isLoopback } from './loopback'
import { senderAddress } from './mail/sender'

export type PaidPlan = Exclude<PlanType, 'FREE'>

export interface StripeConfig {
  secretKey: string
  webhookSecret: string
  /** The id of each plan's monthly price. */
  prices: Record<PaidPlan, string>
  apiUrl: string
}

export interface OidcConfig {
  issuer: string
  clientId: string
  clientSecret: string
  /** What the sign-in button calls the provider. */
  name: string | null
  /** In lower case. Empty allows any. */
  allowedDomains: string[]
  adminGroup: string | null
  allowsPasswords: boolean
}

export interface Config {
  host: string
  port: number
  dataDir: string
  databaseUrl: string | null
  /** An origin, with no slash at the end. */
  publicUrl: string | null
  trustProxy: boolean | string
  smtpUrl: string | null
  mailFrom: string
  /** Under `closed`, only administrators invite. */
  signup: 'open' | 'invite' | 'closed'
  /** Whether profiles, badges, the leaderboard and the blog need a sign-in. */
  isPrivate: boolean
  requiresSecondFactor: boolean
  /** Null while single sign-on is off. */
  oidc: OidcConfig | null
  /** How long file names are kept. Null for ever. */
  retentionDays: number | null
  auditDays: number
  /** Without plans, everyone has everything. */
  hasPlans: boolean
  defaultPlan: PlanType
  /** Null while plans are free of charge. */
  stripe: StripeConfig | null
  githubRepo: string | null
  rateLimits: boolean
  /** Whether a user-supplied URL may point to a private network address. */
  allowPrivateAddresses: boolean
  /** Whether users may have their heartbeats forwarded to another server. */
  allowsRelays: boolean
  logLevel: string
  /** Null while Prometheus metrics are off. */
  metricsToken: string | null
}

function oneOf<const Values extends readonly [string, ...string[]]>(
  values: Values,
): z.ZodEnum<z.util.ToEnum<Values[number]>> {
  return z.enum(values, `must be one of ${values.join(', ')}`)
}

function urlOf(protocol: RegExp, example: string): z.ZodString {
  return z.string().refine(url => URL.canParse(url) && protocol.test(url), {
    error: `must look like ${example}`,
    abort: true,
  })
}

function isProxyList(list: string): boolean {
  return list.split(',').every(entry => {
    const address = entry.trim().replace(/\/\d{1,3}$/, '')
    return isIP(address) !== 0 || ['loopback', 'linklocal', 'uniquelocal'].includes(address)
  })
}

const days = z
  .string()
  .refine(
    text => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 36_500,
    'must be a number of days from 1 to 36500',
  )
  .transform(Number)

const Environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: z
    .string()
    .refine(port => /^\d+$/.test(port) && Number(port) <= 65_535, 'must be a number from 0 to 65535')
    .default('4321'),
  STINT_DATA_DIR: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must look like postgres://user:password@host/database')
    .optional(),
  STINT_PUBLIC_URL: urlOf(/^https?:\/\//, 'https://stint.example.com')
    .refine(url => new URL(url).pathname === '/', 'must have no path: Stint needs a host of its own')
    .optional(),
  STINT_TRUST_PROXY: z
    .string()
    .refine(
      value => ['true', 'false', '1', '0'].includes(value) || isProxyList(value),
      "must be true, false, or the proxies' addresses separated by commas",
    )
    .default('false'),
  SMTP_URL: urlOf(/^smtps?:\/\//, 'smtp://user:password@host:587').optional(),
  STINT_MAIL_FROM: z
    .string()
    .regex(/^[^\r\n]+@[^\r\n]+$/, 'must look like Stint <stint@example.com>')
    .optional(),
  STINT_SIGNUP: oneOf(['open', 'invite', 'closed']).optional(),
  STINT_PRIVATE: oneOf(['on', 'off']).default('off'),
  STINT_REQUIRE_SECOND_FACTOR: oneOf(['on', 'off']).default('off'),
  STINT_RETENTION_DAYS: days.optional(),
  STINT_AUDIT_DAYS: days.default(365),
  STINT_PLANS: oneOf(['on', 'off']).default('on'),
  STINT_PASSWORDS: oneOf(['on', 'off']).default('on'),
  STINT_DEFAULT_PLAN: oneOf(PLAN_TYPES).default('FREE'),
  STINT_GITHUB_REPO: z
    .string()
    .regex(/^[\w.-]+\/[\w.-]+$/, 'must look like owner/name')
    .optional(),
  STINT_RATE_LIMITS: oneOf(['on', 'off']).default('on'),
  STINT_ALLOW_PRIVATE_ADDRESSES: oneOf(['on', 'off']).default('off'),
  STINT_RELAY: oneOf(['on', 'off']).default('on'),
  STINT_LOG_LEVEL: oneOf(['debug', 'info', 'warn', 'error']).default('info'),
  STINT_METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, 'must have at least 16 ASCII characters, and no spaces')
    .optional(),
})

function stripeValue(start: RegExp, example: string): z.ZodString {
  return z.string('must be set, as other Stripe settings are').regex(start, `must start with ${example}`)
}

const StripeEnvironment = z.object({
  STRIPE_SECRET_KEY: stripeValue(/^[sr]k_/, 'sk_ or rk_'),
  STRIPE_WEBHOOK_SECRET: stripeValue(/^whsec_/, 'whsec_'),
  STRIPE_PRICE_BASIC: stripeValue(/^price_/, 'price_'),
  STRIPE_PRICE_PRO: stripeValue(/^price_/, 'price_'),
  STRIPE_PRICE_ENTERPRISE: stripeValue(/^price_/, 'price_'),
  STRIPE_API_URL: urlOf(/^https?:\/\//, 'https://api.stripe.com').default('https://api.stripe.com'),
})

const oidcValue = z.string('must be set, as other OpenID Connect settings are')

const OidcEnvironment = z.object({
  STINT_OIDC_ISSUER: oidcValue.pipe(urlOf(/^https?:\/\//, 'https://login.example.com')),
  STINT_OIDC_CLIENT_ID: oidcValue,
  STINT_OIDC_CLIENT_SECRET: oidcValue,
  STINT_OIDC_NAME: z.string().max(40, 'must have at most 40 characters').optional(),
  STINT_OIDC_ALLOWED_DOMAINS: z
    .string()
    .regex(/^\s*[\w.-]+(\s*,\s*[\w.-]+)*\s*$/, 'must look like example.com,example.org')
    .optional(),
  STINT_OIDC_ADMIN_GROUP: z.string().optional(),
})

type Variables = Record<string, string | undefined>

/** Errors name the variable but never its value, which may hold a password. */
function parse<Shape extends z.ZodType>(shape: Shape, environment: Variables): z.infer<Shape> {
  const parsed = shape.safeParse(Object.fromEntries(Object.entries(environment).filter(([, value]) => value)))
  if (!parsed.success) {
    throw new Error(parsed.error.issues.map(issue => `${issue.path.join('.')} ${issue.message}`).join('\n'))
  }
  return parsed.data
}

function readStripe(environment: Variables): StripeConfig | null {
  if (!Object.keys(StripeEnvironment.shape).some(name => environment[name])) return null
  const env = parse(StripeEnvironment, environment)
  const prices = {
    BASIC: env.STRIPE_PRICE_BASIC,
    PRO: env.STRIPE_PRICE_PRO,
    ENTERPRISE: env.STRIPE_PRICE_ENTERPRISE,
  }
  if (new Set(Object.values(prices)).size < Object.keys(prices).length) {
    throw new Error('STRIPE_PRICE_BASIC, STRIPE_PRICE_PRO and STRIPE_PRICE_ENTERPRISE must all differ')
  }
  return {
    secretKey: env.STRIPE_SECRET_KEY,
    webhookSecret: env.STRIPE_WEBHOOK_SECRET,
    prices,
    apiUrl: env.STRIPE_API_URL,
  }
}

function readOidc(environment: Variables, allowsPasswords: boolean): OidcConfig | null {
  if (!Object.keys(OidcEnvironment.shape).some(name => environment[name])) {
    if (allowsPasswords) return null
    throw new Error('STINT_PASSWORDS can be off only with STINT_OIDC_ISSUER, or nobody could sign in')
  }
  const env = parse(OidcEnvironment, environment)
  return {
    issuer: env.STINT_OIDC_ISSUER,
    clientId: env.STINT_OIDC_CLIENT_ID,
    clientSecret: env.STINT_OIDC_CLIENT_SECRET,
    name: env.STINT_OIDC_NAME ?? null,
    allowedDomains:
      env.STINT_OIDC_ALLOWED_DOMAINS?.split(',').map(domain => domain.trim().toLowerCase()) ?? [],
    adminGroup: env.STINT_OIDC_ADMIN_GROUP ?? null,
    allowsPasswords,
  }
}

export function readConfig(environment: Variables): Config {
  const env = parse(Environment, environment)
  const publicUrl = env.STINT_PUBLIC_URL ? new URL(env.STINT_PUBLIC_URL) : null
  const stripe = readStripe(environment)
  if (stripe && env.STINT_PLANS === 'off') throw new Error('STINT_PLANS cannot be off while Stripe is set up')
  if (env.SMTP_URL && env.STINT_MAIL_FROM && !senderAddress(env.STINT_MAIL_FROM)) {
    throw new Error('STINT_MAIL_FROM must look like Stint <stint@example.com>, with nothing around it')
  }
  return {
    host: env.HOST,
    port: Number(env.PORT),
    dataDir: resolve(env.STINT_DATA_DIR ?? envPaths('stint', { suffix: '' }).data),
    databaseUrl: env.DATABASE_URL ?? null,
    publicUrl: publicUrl?.origin ?? null,
    trustProxy: isProxyList(env.STINT_TRUST_PROXY)
      ? env.STINT_TRUST_PROXY
      : ['true', '1'].includes(env.STINT_TRUST_PROXY),
    smtpUrl: env.SMTP_URL ?? null,
    mailFrom: env.STINT_MAIL_FROM ?? `Stint <stint@${publicUrl?.hostname ?? 'localhost'}>`,
    signup: env.STINT_SIGNUP ?? (isLoopback(env.HOST) && !publicUrl ? 'open' : 'invite'),
    defaultPlan: env.STINT_DEFAULT_PLAN,
    hasPlans: env.STINT_PLANS === 'on',
    isPrivate: env.STINT_PRIVATE === 'on',
    requiresSecondFactor: env.STINT_REQUIRE_SECOND_FACTOR === 'on',
    oidc: readOidc(environment, env.STINT_PASSWORDS === 'on'),
    retentionDays: env.STINT_RETENTION_DAYS ?? null,
    auditDays: env.STINT_AUDIT_DAYS,
    stripe,
    githubRepo: env.STINT_GITHUB_REPO ?? null,
    rateLimits: env.STINT_RATE_LIMITS === 'on',
    allowPrivateAddresses: env.STINT_ALLOW_PRIVATE_ADDRESSES === 'on',
    allowsRelays: env.STINT_RELAY === 'on',
    logLevel: env.STINT_LOG_LEVEL,
    metricsToken: env.STINT_METRICS_TOKEN ?? null,
  }
}
