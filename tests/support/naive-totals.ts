import { identify } from '../../server/time/rule/heartbeat'

// The time rule done the slow and obvious way, from all heartbeats at once. It shares only the identity
// hash with the server, and asks Intl for the local time of every minute.

const MINUTE = 60_000
const formats = new Map()

export function localTime(ms, timeZone, dayStartsAtHour = 0) {
  if (!formats.has(timeZone))
    formats.set(timeZone, new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' }))
  const [date, time] = formats.get(timeZone).format(ms).split(' ')
  const hour = Number(time.slice(0, 2))
  const dayBefore = new Date(Date.parse(date) - 1).toISOString().slice(0, 10)
  return { date: hour < dayStartsAtHour ? dayBefore : date, hour }
}

function add(tally, key, amount) {
  tally[key] = (tally[key] ?? 0) + amount
}

const isAgents = ({ ai_session, ai_prompt_length }) => ai_session !== undefined && !ai_prompt_length

function toTimeline(sent) {
  const byIdentity = new Map()
  for (const item of sent) {
    const id = identify(
      Math.round(item.time * 1000),
      item.entity,
      item.category ?? 'coding',
      item.is_write ?? false,
      item.ai_session,
    )
    const key = JSON.stringify(id)
    const kept = byIdentity.get(key)
    if (!kept || Object.keys(item).length > Object.keys(kept.item).length)
      byIdentity.set(key, { ...id, item })
  }
  const sorted = [...byIdentity.values()].sort(
    (a, b) =>
      a.timeMs - b.timeMs ||
      a.hashHigh - b.hashHigh ||
      a.hashLow - b.hashLow ||
      a.sessionHash - b.sessionHash,
  )
  let previous = {}
  return sorted.map(({ timeMs, item }) => {
    const filled = field => (item[field]?.startsWith('<<LAST_') ? previous[field] : item[field])
    return (previous = {
      ...item,
      timeMs,
      project: filled('project'),
      language: filled('language'),
      branch: filled('branch'),
    })
  })
}

const keyOf = project => (project ?? 'unknown').trim().toLowerCase()

function finalName(project, corrections) {
  const merge = corrections.find(({ kind, from }) => kind === 'merge' && keyOf(from) === keyOf(project))
  return merge ? finalName(merge.into, corrections) : keyOf(project)
}

/** What becomes of the work of one instant. `knownMerges` are those that stood when a correction was made. */
function corrected(work, atMs, corrections) {
  for (const { kind, start, end, project, from, knownMerges = [] } of corrections) {
    if (kind === 'merge' || atMs < Date.parse(start) || atMs >= Date.parse(end)) continue
    const only = kind === 'move' ? from : project
    if (kind === 'add') work = { project }
    else if (!work || (only && finalName(only, knownMerges) !== finalName(work.project, knownMerges)))
      continue
    else work = kind === 'move' ? { ...work, project } : null
  }
  return work && { ...work, project: finalName(work.project, corrections) }
}

export function naiveTotals(
  sent,
  { timezone, dayStartsAtHour, idleTimeoutMinutes, countAiActivity = true, agentTime = 'separate' },
  allCorrections = [],
) {
  const corrections = allCorrections.filter(({ agentSession }) => agentSession === undefined)
  const isSeparate = agentTime === 'separate'
  const timeline = toTimeline(sent.filter(item => !isSeparate || !isAgents(item)))
    .filter(
      ({ category, human_line_changes }) => countAiActivity || category !== 'ai coding' || human_line_changes,
    )
    .map(item => (isSeparate && item.ai_session ? { ...item, line_additions: 0, characters_typed: 0 } : item))
  const edits = timeline.map(heartbeat => corrected(heartbeat, heartbeat.timeMs, corrections)).filter(Boolean)
  const edges = corrections.flatMap(({ start, end }) => (start ? [Date.parse(start), Date.parse(end)] : []))
  const instants = [...new Set([...timeline.map(({ timeMs }) => timeMs), ...edges])].sort((a, b) => a - b)
  const totals = {
    duration: 0,
    lines:
      isSeparate && countAiActivity
        ? naiveAgentTotals(sent, { timezone, dayStartsAtHour, idleTimeoutMinutes }, allCorrections).lines
        : 0,
    characters: 0,
    projects: {},
    languages: {},
    branches: {},
    days: {},
    hours: {},
  }
  const sessions = []
  for (const heartbeat of edits) {
    totals.lines += heartbeat.line_additions ?? heartbeat.human_line_changes ?? 0
    totals.characters += heartbeat.characters_typed ?? 0
  }
  let next = 0
  for (const [index, from] of instants.slice(0, -1).entries()) {
    const to = instants[index + 1]
    while (timeline[next]?.timeMs <= from) next++
    const isCounted = timeline[next]?.timeMs - timeline[next - 1]?.timeMs < idleTimeoutMinutes * MINUTE
    const heartbeat = corrected(isCounted ? timeline[next - 1] : null, from, corrections)
    if (!heartbeat) continue

    totals.duration += to - from
    add(totals.projects, heartbeat.project, to - from)
    add(totals.languages, (heartbeat.language ?? 'other').toLowerCase(), to - from)
    add(totals.branches, (heartbeat.branch ?? 'unknown').toLowerCase(), to - from)
    for (let minute = Math.floor(from / MINUTE) * MINUTE; minute < to; minute += MINUTE) {
      const { date, hour } = localTime(minute, timezone, dayStartsAtHour)
      const overlap = Math.min(to, minute + MINUTE) - Math.max(from, minute)
      add(totals.days, date, overlap)
      add(totals.hours, hour, overlap)
    }
    if (sessions.at(-1)?.to === from) sessions.at(-1).to = to
    else sessions.push({ from, to })
  }
  return {
    ...totals,
    sessions: sessions.map(({ from, to }) => ({
      timestamp: new Date(from).toISOString(),
      duration: to - from,
      charactersTyped: edits
        .filter(({ timeMs }) => timeMs >= from && timeMs <= to)
        .reduce((sum, heartbeat) => sum + (heartbeat.characters_typed ?? 0), 0),
    })),
  }
}

/** Each session on its own, an instant at a time. Agents' heartbeats must have no placeholders. */
export function naiveAgentTotals(
  sent,
  { timezone, dayStartsAtHour, idleTimeoutMinutes },
  allCorrections = [],
) {
  const totals = { duration: 0, lines: 0, prompts: 0, tokens: {}, projects: {}, days: {} }
  for (const session of new Set(sent.flatMap(({ ai_session }) => ai_session ?? []))) {
    const timeline = toTimeline(sent.filter(({ ai_session }) => ai_session === session))
    const corrections = allCorrections.filter(
      ({ kind, agentSession }) => kind === 'merge' || agentSession === session,
    )
    const edges = corrections.flatMap(({ start, end }) => (start ? [Date.parse(start), Date.parse(end)] : []))
    for (const [index, heartbeat] of timeline.entries()) {
      const { timeMs } = heartbeat
      if (corrected(heartbeat, timeMs, corrections)) {
        totals.lines += heartbeat.line_additions ?? 0
        totals.prompts += heartbeat.ai_prompt_length ? 1 : 0
        if (heartbeat.ai_input_tokens)
          add(totals.tokens, localTime(timeMs, timezone, dayStartsAtHour).date, heartbeat.ai_input_tokens)
      }
      const nextMs = timeline[index + 1]?.timeMs ?? timeMs
      const isWaiting = timeline.some(each => each.timeMs === nextMs && each.ai_prompt_length)
      if (isWaiting || nextMs - timeMs >= idleTimeoutMinutes * MINUTE) continue
      for (let from = timeMs; from < nextMs;) {
        const to = Math.min(
          nextMs,
          (Math.floor(from / MINUTE) + 1) * MINUTE,
          ...edges.filter(ms => ms > from),
        )
        const work = corrected(heartbeat, from, corrections)
        if (work) {
          totals.duration += to - from
          add(totals.projects, work.project, to - from)
          add(totals.days, localTime(from, timezone, dayStartsAtHour).date, to - from)
        }
        from = to
      }
    }
  }
  return totals
}

/** The server's agent stats in the shape of `naiveAgentTotals`. */
export function comparableAgents({ summary, projectStats, daily }) {
  const tally = entries => Object.fromEntries(entries.filter(([, amount]) => amount > 0))
  return {
    duration: summary.duration,
    lines: summary.lines,
    prompts: summary.prompts,
    tokens: tally(daily.map(day => [day.date, day.inputTokens])),
    projects: tally(
      Object.entries(projectStats).map(([name, { duration }]) => [name.toLowerCase(), duration]),
    ),
    days: tally(daily.map(day => [day.date, day.duration])),
  }
}

/** The server's stats in the shape of `naiveTotals`. */
export function comparable(stats) {
  const tally = entries => Object.fromEntries(entries.filter(([, ms]) => ms > 0))
  const byName = breakdown =>
    tally(Object.entries(breakdown).map(([name, { duration }]) => [name.toLowerCase(), duration]))
  return {
    duration: stats.summary.totalDuration,
    lines: stats.summary.totalLinesChanged,
    characters: stats.summary.totalCharactersTyped,
    projects: byName(stats.projectStats),
    languages: byName(stats.languageStats),
    branches: byName(stats.branchStats),
    days: tally(stats.daily.map(day => [day.date, day.duration])),
    hours: tally(stats.hourly.map(hour => [hour.hour, hour.duration])),
    sessions: stats.codingStats
      .map(({ timestamp, duration, charactersTyped }) => ({ timestamp, duration, charactersTyped }))
      .reverse(),
  }
}
