import { AliasForm } from '../../../src/shared/api/aliases'
import { toInstant } from '../../../src/shared/time'
import { checked, InstantMs, type Section } from '../../core/export-section'
import { readNaming } from '../../time/timeline/aliases'
import { importAlias } from './aliases'

/** An alias's `kind` is written as `of`, because it would clash with the line's. */
const AliasLine = AliasForm.omit({ kind: true }).extend({ of: AliasForm.shape.kind, createdAt: InstantMs })

export const ALIASES: Section = {
  kind: 'alias',

  async *pages({ services, userId }) {
    const { aliases } = await readNaming(services.db, userId)
    yield aliases.map(({ kind, from, into, createdMs }) => ({
      of: kind,
      from,
      into,
      createdAt: toInstant(createdMs),
    }))
  },

  restore: checked(AliasLine, ({ services, userId }, { of, from, into, createdAt }) =>
    importAlias(services, userId, { kind: of, from, into }, Math.min(createdAt, services.clock.now())),
  ),
}
