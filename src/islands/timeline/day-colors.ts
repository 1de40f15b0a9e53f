import { computed } from 'nanostores'
import { valueOf } from '../../stores/core/remote'
import { $day } from '../../stores/timeline/timeline'
import { $week } from '../../stores/timeline/week'
import { colorsFor, NEUTRAL } from '../ui/colors'

export const $dayColors = computed($day, state => {
  const day = valueOf(state)
  const ofAgents = day?.agents.lanes.flatMap(lane => lane.stretches.flatMap(({ project }) => project ?? []))
  const colorOf = colorsFor([...(day?.lanes.map(lane => lane.project) ?? []), ...(ofAgents ?? [])])
  // An agent's stretch has no project where it joins several.
  return (project: string): string => (project ? colorOf(project) : NEUTRAL)
})

export const $weekColors = computed($week, state => {
  const colorOf = colorsFor(valueOf(state)?.projects.flatMap(({ name }) => name ?? []) ?? [])
  return (project: string): string => (project ? colorOf(project) : NEUTRAL)
})
