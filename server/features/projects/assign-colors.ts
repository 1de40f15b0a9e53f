import { CHARTED_PROJECTS, PALETTE } from '../../../src/shared/project-colors'
import { colorDistance } from './color-distance'

export interface ColorClaim {
  /** Null if it has none yet. */
  color: string | null
  /** By the user, so it never changes by itself. */
  isChosen: boolean
  recentMs: number
}

/** Colours that are closer than this are easily confused. */
export const DISTINCT = 9

/**
 * A colour for each project, which are given oldest first. A new one takes the least used colour. It keeps that
 * until it is among the largest and looks like a larger one, or like one whose colour was chosen.
 */
export function assignColors(projects: ColorClaim[]): string[] {
  const uses = new Map(PALETTE.map(color => [color, projects.filter(each => each.color === color).length]))
  const leastUsedFirst = (): string[] => PALETTE.toSorted((a, b) => (uses.get(a) ?? 0) - (uses.get(b) ?? 0))
  const assigned = projects.map(project => {
    if (project.color !== null) return { ...project, color: project.color }
    const color = leastUsedFirst()[0] as string
    uses.set(color, (uses.get(color) ?? 0) + 1)
    return { ...project, color }
  })

  const largest = assigned
    .filter(project => project.recentMs > 0)
    .sort((a, b) => b.recentMs - a.recentMs)
    .slice(0, CHARTED_PROJECTS)
  const settled = largest.filter(project => project.isChosen)
  for (const project of largest.filter(each => !each.isChosen)) {
    if (clearance(project.color, settled) < DISTINCT) {
      const others = largest.filter(each => each !== project)
      // A colour that is clear of all the others spares the smaller ones a change.
      project.color =
        leastUsedFirst().find(color => clearance(color, others) >= DISTINCT) ??
        PALETTE.reduce((a, b) => (clearance(b, settled) > clearance(a, settled) ? b : a))
    }
    settled.push(project)
  }
  return assigned.map(project => project.color)
}

function clearance(color: string, others: { color: string }[]): number {
  return Math.min(...others.map(other => colorDistance(color, other.color)))
}
