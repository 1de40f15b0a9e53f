/** What an invoice bills of agents' work. Sessions overlap, so each has claims of its own. */
import { z } from 'zod'
import type { Terms } from '../../../src/shared/api/invoice-form'
import { SECOND_MS } from '../../../src/shared/time'
import type { Interval } from '../../time/rule/corrections'
import type { AgentPiece } from '../../time/timeline/pieces'
import { overlap, pack, unite, unpack } from './intervals'

export const CLAIM_KINDS = ['hours', 'cost'] as const
export type ClaimKind = (typeof CLAIM_KINDS)[number]

export function kindsOf({
  agentHourlyRate,
  includeAgentCost,
}: Pick<Terms, 'agentHourlyRate' | 'includeAgentCost'>): ClaimKind[] {
  return CLAIM_KINDS.filter(kind => (kind === 'hours' ? agentHourlyRate !== undefined : includeAgentCost))
}

const BySession = z.record(z.string().regex(/^[1-9]\d{0,14}$/), z.string())

/** Packed intervals by session hash: of instants for hours, and of slots for cost. */
export const AgentClaims = z.object({ hours: BySession, cost: BySession })
export type AgentClaims = z.infer<typeof AgentClaims>

export const NO_AGENT_CLAIMS: Readonly<AgentClaims> = { hours: {}, cost: {} }

/** Stored claims depend on this number, so it must never change. */
const SLOTS_PER_MS = 1024

/**
 * Cost is claimed by heartbeat, so that a late one between two billed ones stays billable. Its hash gives
 * a heartbeat a slot in its millisecond. A whole-second import takes its second, because a precise copy
 * can replace it.
 */
export function slotsOf({ startMs, hashLow, isWholeSecond }: AgentPiece): Interval {
  const first = startMs * SLOTS_PER_MS + (isWholeSecond ? 0 : (hashLow >>> 0) % SLOTS_PER_MS)
  return { startMs: first, endMs: first + (isWholeSecond ? SECOND_MS * SLOTS_PER_MS : 1) }
}

export function packBySession(sessions: Map<number, Interval[]>): AgentClaims[ClaimKind] {
  return Object.fromEntries([...sessions].map(([hash, intervals]) => [hash, pack(unite(intervals))]))
}

/** For each session and kind, the instants from its first claim to its last. */
export function extentsOf(claims: AgentClaims): Interval[] {
  return CLAIM_KINDS.flatMap(kind =>
    Object.values(claims[kind]).map(packed => {
      const [set, scale] = [unpack(packed), kind === 'cost' ? SLOTS_PER_MS : 1]
      return {
        startMs: Math.floor((set[0]?.startMs ?? 0) / scale),
        endMs: Math.ceil((set.at(-1)?.endMs ?? 0) / scale),
      }
    }),
  )
}

/** The claims of any number of invoices. A session's are unpacked on first use, since most never are. */
export class ClaimedWork {
  readonly #unpacked = new Map<string, Interval[]>()

  constructor(private readonly invoices: AgentClaims[]) {}

  of(kind: ClaimKind, sessionHash: number | string): Interval[] {
    const key = `${kind} ${sessionHash}`
    const set =
      this.#unpacked.get(key) ?? unite(this.invoices.flatMap(each => unpack(each[kind][sessionHash] ?? '')))
    this.#unpacked.set(key, set)
    return set
  }

  has(kind: ClaimKind): boolean {
    return this.invoices.some(each => Object.keys(each[kind]).length > 0)
  }

  overlaps(other: AgentClaims): boolean {
    return CLAIM_KINDS.some(kind =>
      Object.entries(other[kind]).some(([hash, packed]) => overlap(unpack(packed), this.of(kind, hash))),
    )
  }
}
