import { z } from 'zod'
import { AGENT_TIMES } from '../choices'
import { URL_MAX } from '../limits'
import { type EndpointTable, IdParams, Instant, successWith, text } from './envelope'

/** Older imports are deleted. */
export const KEPT_IMPORTS = 10

export const ServerImportRequest = z.object({
  address: text(URL_MAX).trim().min(1).describe('Of WakaTime, a Wakapi or another Stint.'),
  key: text(256).trim().min(1).describe('An API key of that server. It is never stored.'),
})
export type ServerImportRequest = z.infer<typeof ServerImportRequest>

const FileImportOptions = z.object({
  encoding: text(40)
    .optional()
    .describe(
      "The file's text encoding, as a label of the WHATWG Encoding Standard, such as `windows-1250`. Without it, UTF-8, UTF-16 or Windows-1252 is detected. A byte-order mark overrides it.",
    ),
})

export const ImportFailure = z.enum([
  'cancelled',
  'interrupted',
  'server_fault',
  'file_empty',
  'file_unknown',
  'file_unsupported',
  'file_columns',
  'file_damaged',
  'file_too_large',
  'export_newer',
  'key_refused',
  'source_unknown',
  'source_unreachable',
  'days_missing',
])
export type ImportFailure = z.infer<typeof ImportFailure>

export const NAMED_PRIVATE_PROJECTS = 20

const KeptPrivate = z
  .object({
    settings: z
      .array(z.enum(['profileVisibility', 'showEmail', 'showStats', 'showAgents']))
      .describe('Privacy settings that were switched off, as they were off in the source.'),
    projectCount: z
      .int()
      .describe(
        'Projects that the file marks public, but that your profile would show more of than the source did.',
      ),
    projects: z.array(z.string()).describe(`The names of the first ${NAMED_PRIVATE_PROJECTS}.`),
    descriptionCount: z
      .int()
      .describe('Descriptions that were private, and so were not added to your public projects.'),
  })
  .describe("What an import of Stint's export hid or left out, so as to publish nothing that was private.")

export const DifferenceReason = z
  .enum([
    'timeout',
    'padding',
    'midnight',
    'noProject',
    'agents',
    'aiActivity',
    'zone',
    'otherActivity',
    'rejected',
    'missingDays',
    'erased',
    'corrections',
    'rounding',
    'unexplained',
  ])
  .describe('[The guide](/guides/moving-in#compare-the-totals) explains each.')
export type DifferenceReason = z.infer<typeof DifferenceReason>

const Comparison = z.object({
  sourceDuration: z
    .int()
    .nullable()
    .describe("The source's own total in milliseconds. Null if it gave none."),
  stintDuration: z.int().describe('Your total here, in milliseconds.'),
  reasons: z
    .array(z.object({ reason: DifferenceReason, duration: z.int() }))
    .describe('Signed and largest first. They add up to `stintDuration` minus `sourceDuration`.'),
})
export type Comparison = z.infer<typeof Comparison>

export const Reconciliation = z.object({
  sourceTotals: z
    .enum(['monthly', 'overall', 'none', 'unavailable'])
    .describe('What the source gave. `unavailable` is a server that failed to answer.'),
  sourceTimeoutMinutes: z.int().nullable().describe('The idle timeout that the reasons take it to have.'),
  isTimeoutInferred: z
    .boolean()
    .describe('The source does not tell its timeout, but its totals fit this one.'),
  total: Comparison.describe('Of the months that the source has totals for, or else of all.'),
  months: z.array(Comparison.extend({ month: z.string().describe('Such as `2026-03`.') })),
  hiddenMonths: z.int().describe('Earlier months that your plan does not show.'),
  comparedAt: Instant,
})
export type Reconciliation = z.infer<typeof Reconciliation>

const AdoptedNames = z.object({
  merges: z.int(),
  aliases: z.int().describe('For languages, editors and machines.'),
  labels: z.int().describe('Counted once for each project.'),
  skipped: z.int().describe('Those that clash with your own, or pass a limit.'),
  isComplete: z.boolean().describe('False if the source did not answer for all of them.'),
})

const Counted = z.object({ reason: z.string(), count: z.int(), firstPlace: z.string() })

export const Import = z.object({
  id: z.string(),
  status: z.enum(['running', 'done', 'failed']),
  name: z.string().describe("The file's name, or the server's host."),
  source: z
    .enum(['wakatime', 'wakapi', 'hackatime', 'stint', 'server'])
    .nullable()
    .describe('Null until it is recognised.'),
  encoding: z
    .string()
    .nullable()
    .describe(
      "The text encoding that the file was read in, such as `utf-8`. If a zip's files differ, it lists each, with commas. Null until a file is recognised.",
    ),
  progress: z.number().describe('From 0 to 1.'),
  stored: z.int(),
  duplicates: z.int(),
  rejected: z.int(),
  reasons: z.array(Counted).describe('Why rows were rejected.'),
  adjustments: z
    .array(Counted.extend({ field: z.string(), outcome: z.enum(['cut', 'dropped']) }))
    .describe('Fields that were cut or dropped. Their rows count all the same.'),
  failure: ImportFailure.nullable().describe('Why it failed, as a code. Null unless `status` is `failed`.'),
  message: z.string().describe('The cause of a failure, or else the counts in words.'),
  sourceRules: z
    .object({
      timezone: z.string(),
      dayStartsAtHour: z.int(),
      idleTimeoutMinutes: z.int(),
      countAiActivity: z.boolean(),
      agentTime: z.enum(AGENT_TIMES),
    })
    .partial()
    .describe(
      "The settings under which the source counted, as far as it tells. Stint's export gives them all, and Hackatime's none.",
    ),
  keptPrivate: KeptPrivate,
  adopted: AdoptedNames.nullable().describe(
    "What a Wakapi's aliases and labels added. Null for other sources.",
  ),
  searchedFrom: z
    .string()
    .nullable()
    .describe('If a server does not tell where its history begins: the earliest date that it was asked for.'),
  reconciliation: Reconciliation.nullable().describe(
    "The source's totals beside yours. Null until the import has read its source to the end, and after you erase time.",
  ),
  createdAt: Instant,
})
export type Import = z.infer<typeof Import>

const Upload = FileImportOptions.extend({
  file: z.string().meta({ format: 'binary' }).describe('Plain, gzipped or zipped. At most 2 GB unpacked.'),
})

const IN_BACKGROUND =
  'It goes on in the background: read the import until its `status` is no longer `running`.'

export const IMPORT_ENDPOINTS = {
  'POST /imports/server': {
    summary: 'Import your history from another server',
    description: IN_BACKGROUND,
    body: ServerImportRequest,
    response: { 202: successWith(Import) },
  },
  'GET /imports': {
    summary: `List your last ${KEPT_IMPORTS} imports, newest first`,
    response: { 200: successWith(z.array(Import)) },
  },
  'GET /imports/:id': {
    summary: 'Follow an import',
    params: IdParams,
    response: { 200: successWith(Import) },
  },
  'POST /imports/:id/cancel': {
    summary: 'Cancel an import',
    description:
      'It fails as `cancelled`, and keeps what it stored. On another server of a cluster it can run for a moment longer. One that has ended stays as it is.',
    params: IdParams,
    response: { 200: successWith(Import) },
  },
  'POST /imports/:id/reconcile': {
    summary: "Compare an import's source with your totals again",
    description:
      'For after a change of settings or a correction. It uses the totals that the source gave during the import. An import with no `reconciliation` stays as it is.',
    params: IdParams,
    response: { 200: successWith(Import) },
  },
  'POST /imports': {
    summary: 'Import your history from a file',
    description: `Takes an export of WakaTime, Wakapi, Hackatime or Stint, as the \`multipart/form-data\` field \`file\`. ${IN_BACKGROUND}`,
    consumes: ['multipart/form-data'],
    querystring: FileImportOptions,
    body: Upload,
    response: { 202: successWith(Import) },
  },
} satisfies EndpointTable
