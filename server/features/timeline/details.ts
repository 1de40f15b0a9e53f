import type { Shares, StretchDetails } from '../../../src/shared/api/timeline'
import { STRETCH_NAMES_MAX } from '../../../src/shared/timeline-limits'
import { addTo } from '../../time/rule/measure'
import { fold } from '../../time/rule/names'
import type { Piece } from '../../time/timeline/pieces'
import type { TicketResolver } from '../tickets/resolver'

/** An agent's pieces have no `added`. */
type AnyPiece = Omit<Piece, 'added'> & Partial<Piece>

export function isInProject({ names }: AnyPiece, project: string | undefined): boolean {
  return !project || fold(names.project) === fold(project)
}

export async function gatherDetails(
  pages: AsyncIterable<AnyPiece[]>,
  resolveTicket: TicketResolver,
  project?: string,
): Promise<StretchDetails> {
  const sums = { duration: 0, aiDuration: 0, movedDuration: 0, addedDuration: 0 }
  const tally = (): Map<string, number> => new Map()
  const [projects, files, branches, editors, machines] = [tally(), tally(), tally(), tally(), tally()]
  const tickets = tally()
  const notes = new Set<string>()

  for await (const pieces of pages) {
    for (const { names, path, entity, added, ...piece } of pieces.filter(each =>
      isInProject(each, project),
    )) {
      const ms = piece.endMs - piece.startMs
      sums.duration += ms
      if (piece.isAi) sums.aiDuration += ms
      if (piece.movedBy !== null) sums.movedDuration += ms
      addTo(projects, names.project, ms)
      const ticket = resolveTicket(piece)
      if (ticket !== null) addTo(tickets, ticket, ms)
      if (added) {
        sums.addedDuration += ms
        if (added.note) notes.add(added.note)
        continue
      }
      addTo(files, path ?? entity, ms)
      addTo(branches, names.branch, ms)
      addTo(editors, names.editor, ms)
      addTo(machines, names.machine, ms)
    }
  }
  return {
    ...sums,
    notes: [...notes].slice(0, STRETCH_NAMES_MAX),
    projects: toShares(projects),
    files: toShares(files),
    branches: toShares(branches),
    editors: toShares(editors),
    machines: toShares(machines),
    tickets: toShares(tickets),
  }
}

export function toShares(tally: Map<string, number>, limit = STRETCH_NAMES_MAX): Shares {
  const shares = Array.from(tally, ([name, duration]) => ({ name, duration }))
  shares.sort((a, b) => b.duration - a.duration || (a.name < b.name ? -1 : 1))
  const restMs = shares.splice(limit).reduce((sum, share) => sum + share.duration, 0)
  return restMs > 0 ? [...shares, { name: null, duration: restMs }] : shares
}
