import { MINUTE } from '../../support/heartbeats'
import { localTime } from '../../support/naive-totals'

// An account as the guides describe it, worked out a minute at a time. It shares no code with the server.
// Every instant is a whole minute since 1970, and no two heartbeats have the same one.

export const TIMEOUT_MINUTES = 8
const TICKETS_IN_BRANCHES = { 'ACME-1-cart': 'ACME-1', '12-fix': '12' }

export class Model {
  rules = { timezone: 'UTC', dayStartsAtHour: 0, agentTime: 'separate' }
  heartbeats = []
  corrections = []
  commits = []
  /** Each has the `project`, `branch` and `ticket` that were assigned by hand. */
  assignments = []
  /** These four are keyed by a project's name before merges. */
  customers = new Map()
  labels = new Map()
  links = new Map()
  goals = new Map()
  /** The user's own invoices that are not void, each with the work that it bills. */
  bills = []
  teamClaims = new Set()
  erasedNames = new Set()

  dateOf(minute) {
    return localTime(minute * MINUTE, this.rules.timezone, this.rules.dayStartsAtHour).date
  }

  finalName(name) {
    const merge = this.corrections.find(({ kind, from }) => kind === 'merge' && from === name)
    return merge ? this.finalName(merge.into) : name
  }

  /** A name, then those that were merged into it, oldest merge first. */
  family(name) {
    const sources = this.corrections.filter(({ into }) => into === name)
    return [name, ...sources.flatMap(({ from }) => this.family(from))]
  }

  exists(name) {
    return (
      this.heartbeats.some(({ project, isErased }) => !isErased && project === name) ||
      this.corrections.some(({ project, from, into }) => [project, from, into].includes(name))
    )
  }

  customerOf(project) {
    return this.family(project).flatMap(name => this.customers.get(name) ?? [])[0]
  }

  ticketOf({ project, branch, ticket }) {
    const byHand = this.assignments.find(
      each => each.branch === branch && this.finalName(each.project) === project,
    )
    return ticket ?? byHand?.ticket ?? TICKETS_IN_BRANCHES[branch] ?? null
  }

  /** What the corrections of the user's time, or of one agent session, leave of a minute's work. */
  corrected(work, minute, session) {
    for (const { kind, start, end, only, project, ticket, agentSession } of this.corrections) {
      if (kind === 'merge' || agentSession !== session || minute < start || minute >= end) continue
      if (kind === 'add') work = { project, ticket }
      else if (work && (!only || only.includes(work.project)))
        work = kind === 'move' ? { ...work, project, ticket } : undefined
    }
    if (!work) return []
    const named = { ...work, project: this.finalName(work.project) }
    return [{ ...named, ticket: this.ticketOf(named), minute, date: this.dateOf(minute) }]
  }

  /** The user's counted minutes. */
  own() {
    const isShared = this.rules.agentTime === 'shared'
    const earners = earnersOf(this.heartbeats.filter(each => isShared || !isAgents(each)))
    const added = this.corrections.filter(({ kind }) => kind === 'add').flatMap(minutesOf)
    return [...new Set([...earners.keys(), ...added])].flatMap(minute =>
      this.corrected(earners.get(minute), minute),
    )
  }

  /** The counted minutes of all agent sessions. */
  agents() {
    return ['a', 'b'].flatMap(session => {
      const timeline = this.heartbeats.filter(each => each.session === session)
      const earners = earnersOf(timeline, next => !next.isPrompt)
      return [...earners].flatMap(([minute, heartbeat]) => this.corrected(heartbeat, minute, session))
    })
  }

  /** The agent heartbeats whose tokens count. */
  usage() {
    return this.heartbeats
      .filter(({ tokens, isErased }) => tokens && !isErased)
      .flatMap(heartbeat => this.corrected(heartbeat, heartbeat.minute, heartbeat.session))
  }

  /** The work that passes `isAsked`, and that no invoice has billed. */
  unbilled(isAsked) {
    const isShared = this.rules.agentTime === 'shared'
    const has = (works, minute, session) =>
      works.some(each => each.minute === minute && (!session || each.session === session))
    const isBilled = (part, minute, session) => this.bills.some(bill => has(bill[part], minute, session))
    // On a shared timeline, the minute after an agent's heartbeat is billed as one kind of time only.
    const turnAt = minute => {
      const last = this.heartbeats.findLast(each => each.minute <= minute)
      return last && isAgents(last) ? last.session : 'nobody'
    }

    const own = this.own()
      .filter(isAsked)
      .filter(({ minute }) => !isBilled('own', minute))
      .filter(({ minute }) => !isShared || !isBilled('agents', minute, turnAt(minute)))
    const asOwn = [...this.bills, { own, isShared }].flatMap(bill => (bill.isShared ? bill.own : []))
    const agents = this.agents()
      .filter(isAsked)
      .filter(({ minute, session }) => !isBilled('agents', minute, session))
      .filter(({ minute, session }) => turnAt(minute) !== session || !has(asOwn, minute))
    const usage = this.usage().filter(each => isAsked(each) && !isBilled('usage', each.minute))
    return { own, agents, usage, isShared }
  }

  unbilledByTeam(isAsked) {
    return this.own().filter(
      each => isAsked(each) && this.links.has(each.project) && !this.teamClaims.has(each.minute),
    )
  }

  /** Erases the heartbeats and commits of an interval. With `names`, only those projects' go. */
  eraseWork({ start, end }, names) {
    const isNamed = project => !names || names.includes(project)
    const isInside = ({ minute }) => start <= minute && minute < end
    for (const heartbeat of this.heartbeats.filter(isInside)) {
      const { minute, project } = heartbeat
      const move = this.corrections.find(
        ({ kind, start, end, only }) =>
          kind === 'move' && start <= minute && minute < end && (!only || only.includes(project)),
      )
      if (isNamed(move?.project ?? project)) heartbeat.isErased = true
      else if (isNamed(project)) heartbeat.project = move.project
    }
    const gone = this.commits.filter(each => isInside(each) && isNamed(each.project)).map(({ hash }) => hash)
    this.commits = this.commits.filter(({ hash, heir }) => !gone.includes(hash) && !gone.includes(heir))
  }

  eraseProject(name) {
    const names = this.family(name)
    this.eraseWork({ start: 0, end: Infinity }, names)
    this.corrections = this.corrections.flatMap(correction => {
      const { id, kind, start, end, project, into } = correction
      if (names.includes(project ?? into)) return kind === 'add' ? { id, kind: 'remove', start, end } : []
      const only = correction.only?.filter(each => !names.includes(each))
      return only?.length === 0 ? [] : { ...correction, only }
    })
    this.assignments = this.assignments.filter(({ project }) => !names.includes(project))
    for (const each of names) {
      for (const map of [this.customers, this.labels, this.links, this.goals]) map.delete(each)
      this.erasedNames.add(each)
    }
  }

  /** A label or a team's link does not wait for a later project of the same name. */
  forgetUnusedNames() {
    for (const map of [this.labels, this.links])
      for (const name of map.keys()) if (!this.exists(name)) map.delete(name)
  }
}

const isAgents = ({ session, isPrompt }) => session !== undefined && !isPrompt
const minutesOf = ({ start, end }) => Array.from({ length: end - start }, (_, index) => start + index)

/** For each counted minute of a timeline, the heartbeat that earns it. */
function earnersOf(timeline, canEndGap = () => true) {
  const earners = new Map()
  for (const [index, heartbeat] of timeline.entries()) {
    const next = timeline[index + 1]
    if (!next || heartbeat.isErased || !canEndGap(next)) continue
    if (next.minute - heartbeat.minute >= TIMEOUT_MINUTES) continue
    for (const minute of minutesOf({ start: heartbeat.minute, end: next.minute }))
      earners.set(minute, heartbeat)
  }
  return earners
}
