import type { Lane, Stretch } from '../../shared/api/timeline'
import { MINUTE_MS } from '../../shared/time'
import { SWITCH_MINUTES } from '../../shared/timeline-limits'
import { type Span, spanOf } from './clock'

/**
 * Joins the stretches of a project that only quick switching to other projects lies between. Pauses and corrected
 * time are never bridged, so that they stay visible. Zooming in shortens what counts as quick.
 */
export function joinSwitching(lanes: Lane[], zoom = 1): Lane[] {
  const quickMs = (SWITCH_MINUTES * MINUTE_MS) / zoom
  const worked = unionOf(lanes.flatMap(lane => lane.stretches.filter(isPlain).map(spanOf)))

  function isSwitch(before: Stretch, after: Stretch): boolean {
    const gap = spanOf({ start: before.end, end: after.start })
    const gapMs = gap.endMs - gap.startMs
    // Between two long stretches, only a brief detour is a switch.
    const limitMs = Math.min(before.duration, after.duration) < quickMs ? quickMs : quickMs / 3
    return (
      isPlain(before) &&
      isPlain(after) &&
      gapMs < limitMs &&
      worked.some(({ startMs, endMs }) => startMs <= gap.startMs && gap.endMs <= endMs)
    )
  }

  return lanes.map(lane => {
    const stretches: Stretch[] = []
    lane.stretches.forEach((stretch, index) => {
      const [last, before] = [stretches.at(-1), lane.stretches[index - 1]]
      if (last && before && isSwitch(before, stretch)) {
        last.end = stretch.end
        last.duration += stretch.duration
      } else stretches.push({ ...stretch })
    })
    return { ...lane, stretches }
  })
}

function isPlain({ added, isMoved }: Stretch): boolean {
  return !added && !isMoved
}

/** Like a stretch, it bridges gaps of under a minute. */
function unionOf(spans: Span[]): Span[] {
  const union: Span[] = []
  for (const span of spans.sort((a, b) => a.startMs - b.startMs)) {
    const last = union.at(-1)
    if (last && span.startMs - last.endMs < MINUTE_MS) last.endMs = Math.max(last.endMs, span.endMs)
    else union.push(span)
  }
  return union
}
