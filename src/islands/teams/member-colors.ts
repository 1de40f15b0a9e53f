import { computed } from 'nanostores'
import { PALETTE } from '../../shared/project-colors'
import { valueOf } from '../../stores/core/remote'
import { $team, $teamStats } from '../../stores/teams/team'
import { colorsFor } from '../ui/colors'

/**
 * A member's colour, by username. It goes by the order of joining, so that it is the same in every period. In a team
 * with more members than there are colours it goes by rank, so that those whom a chart names differ.
 */
export const $memberColors = computed([$team, $teamStats], (team, stats) => {
  const joined = valueOf(team)?.members ?? []
  const members = joined.length > PALETTE.length ? (valueOf(stats)?.members ?? []) : joined
  return colorsFor(members.map(member => member.username))
})
