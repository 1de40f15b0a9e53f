import type { AgentSheet, AgentWork } from '../../../src/shared/api/invoice-agents'
import type { InvoiceForm } from '../../../src/shared/api/invoice-form'
import type { Services } from '../../services'
import type { Interval } from '../../time/rule/corrections'
import { type AgentPiece, readAgentPiecesInPages } from '../../time/timeline/pieces'
import type { Timeline } from '../../time/timeline/timeline'
import { createEstimator, tokenCount } from '../agents/prices'
import {
  type AgentClaims,
  type ClaimedWork,
  type ClaimKind,
  kindsOf,
  packBySession,
  slotsOf,
} from './agent-claims'
import { createPricer } from './agent-pricer'
import { findAgentSpans } from './agent-spans'
import { AgentTally, type Timing } from './agent-tally'
import { readTurnsBilledAsOwn } from './agent-turns'
import { CustomerCovers } from './covers'
import { holds, lengthOf, overlap, partsInside, partsOutside } from './intervals'
import type { Ledger } from './ledger'
import type { Measured } from './measure'
import { periodOf } from './rows'

export interface MeasuredAgents {
  sheets: AgentSheet[]
  claims: AgentClaims
  late: AgentWork
  /** The work outside the period, on days that are covered for other customers only. */
  otherLate: { customers: Set<string>; work: AgentWork }
  /** The work of the period that other invoices have billed. */
  billed: AgentWork
  billedAsOwn: number
}

interface Line {
  tally: AgentTally
  covers: Record<ClaimKind, CustomerCovers>
}

/**
 * Measures, in pages, the unbilled agent work that a form asks for, or returns undefined if it asks for none.
 * `own` is the user's time on the same invoice. `only` restricts the work to those claims.
 */
export async function measureAgents(
  { db, clock }: Services,
  timeline: Timeline,
  form: InvoiceForm,
  { ledger, own, only }: { ledger: Ledger; own: Measured; only?: ClaimedWork },
): Promise<MeasuredAgents | undefined> {
  const kinds = kindsOf(form)
  if (kinds.length === 0) return undefined
  const calendar = timeline.active
  const period = periodOf(calendar, form)
  const projects = own.timesheets.map(sheet => sheet.project)
  const lines = new Map<string, Line>()
  for (const name of projects) {
    const { hours = [], cost = [] } = ledger.projects.get(name)?.agentCovers ?? {}
    lines.set(name, {
      tally: new AgentTally(name, calendar),
      covers: { hours: new CustomerCovers(hours, form), cost: new CustomerCovers(cost, form) },
    })
  }
  const estimate = await createEstimator(db, timeline.userId, clock.now())
  const pricer = await createPricer(db, timeline)

  const claims = { hours: new Map<number, Interval[]>(), cost: new Map<number, Interval[]>() }
  const late = { duration: 0, tokens: 0 }
  const otherLate = { customers: new Set<string>(), work: { duration: 0, tokens: 0 } }
  const billed = { duration: 0, tokens: 0 }
  let billedAsOwn = 0

  function claim(kind: ClaimKind, { sessionHash }: AgentPiece, interval: Interval): void {
    const set = claims[kind].get(sessionHash) ?? []
    claims[kind].set(sessionHash, set)
    set.push(interval)
  }

  function timingOf(kind: ClaimKind, piece: AgentPiece, claimed: Interval, isCovered: boolean): Timing {
    const wasVoided = own.voided.agents.some(
      ({ work, days }) =>
        overlap([instantOf(piece)], days) && overlap([claimed], work.of(kind, piece.sessionHash)),
    )
    if (wasVoided) return 'reissued'
    return isCovered ? 'late' : 'onTime'
  }

  function takeTime(piece: AgentPiece, { tally, covers }: Line, turns: Interval[]): void {
    const claimed = ledger.agents.of('hours', piece.sessionHash)
    const asOwn = partsInside(turns, piece)
    const inPeriod = partsInside([period], piece)
    const unclaimed = (part: Interval): Interval[] => partsOutside(claimed, part)
    const unbilled = (part: Interval): Interval[] =>
      unclaimed(part)
        .flatMap(each => partsOutside(asOwn, each))
        .flatMap(each => (only ? partsInside(only.of('hours', piece.sessionHash), each) : each))

    const open = inPeriod.flatMap(unclaimed)
    billed.duration += lengthOf(inPeriod) - lengthOf(open)
    billedAsOwn += lengthOf(open.flatMap(part => partsInside(asOwn, part)))
    const outside = partsOutside([period], piece).flatMap(unbilled)
    const lateIn = (set: Interval[]): Interval[] => outside.flatMap(part => partsInside(set, part))
    const ofOthers = lateIn(covers.hours.others)
    late.duration += lengthOf(lateIn(covers.hours.own))
    otherLate.work.duration += lengthOf(ofOthers)
    for (const name of covers.hours.customersOf(ofOthers)) otherLate.customers.add(name)
    for (const part of [...inPeriod.flatMap(unbilled), ...lateIn(covers.hours.taken)]) {
      tally.addTime(part, timingOf('hours', piece, part, overlap([part], covers.hours.all)))
      claim('hours', piece, part)
    }
  }

  function takeTokens(piece: AgentPiece, { tally, covers }: Line): void {
    const { sessionHash, startMs, usage } = piece
    const [tokens, slots] = [tokenCount(usage), slotsOf(piece)]
    const isInPeriod = holds(period, startMs)
    const instant = [instantOf(piece)]
    const isLate = overlap(instant, covers.cost.all)
    if (tokens === 0 || !(isInPeriod || isLate)) return
    if (overlap([slots], ledger.agents.of('cost', sessionHash))) {
      if (isInPeriod) billed.tokens += tokens
      return
    }
    if (only && !overlap([slots], only.of('cost', sessionHash))) return
    const pricing = pricer.pricingOf(piece)
    const isPriced = estimate(pricing.model, usage) !== null
    if (isPriced && !isInPeriod) {
      if (overlap(instant, covers.cost.own)) late.tokens += tokens
      else {
        otherLate.work.tokens += tokens
        for (const name of covers.cost.customersOf(instant)) otherLate.customers.add(name)
      }
    }
    if (!isInPeriod && !overlap(instant, covers.cost.taken)) return
    if (!isPriced) return tally.addUnpriced(piece)
    tally.addTokens(piece, pricing, timingOf('cost', piece, slots, isLate))
    claim('cost', piece, slots)
  }

  const asked = { projects, kinds, period }
  for (const span of await findAgentSpans(db, timeline.userId, asked, ledger, clock.now())) {
    const turns = kinds.includes('hours')
      ? await readTurnsBilledAsOwn(db, timeline, ledger, own.claims, span)
      : undefined
    for await (const page of readAgentPiecesInPages(db, timeline, span)) {
      if (kinds.includes('cost')) await pricer.load(page)
      for (const piece of page) {
        const line = lines.get(piece.names.project)
        const kind = piece.endMs > piece.startMs ? 'hours' : 'cost'
        if (!line || !kinds.includes(kind)) continue
        if (kind === 'hours') takeTime(piece, line, turns?.get(piece.sessionHash) ?? [])
        else takeTokens(piece, line)
      }
    }
  }
  return {
    sheets: [...lines.values()].map(({ tally }) => tally.toSheet(estimate, form)),
    claims: { hours: packBySession(claims.hours), cost: packBySession(claims.cost) },
    late,
    otherLate,
    billed,
    billedAsOwn,
  }
}

function instantOf({ startMs }: AgentPiece): Interval {
  return { startMs, endMs: startMs + 1 }
}
