import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { text } from '../../../src/shared/api/envelope'
import { NAMED_PRIVATE_PROJECTS } from '../../../src/shared/api/imports'
import { Color } from '../../../src/shared/api/projects'
import type { Settings } from '../../../src/shared/api/settings'
import { NAME_MAX } from '../../../src/shared/limits'
import { PROJECT_DESCRIPTION_MAX } from '../../../src/shared/project-limits'
import { toInstant } from '../../../src/shared/time'
import { privacyOf, readUser } from '../../core/accounts/users'
import { checked, InstantMs, keysetPages, type Section } from '../../core/export-section'
import { toFlag } from '../../platform/db/schema'
import { projectKey, projectName } from '../../time/rule/names'
import { NEVER_SEEN } from '../../time/timeline/projects'
import { lockTimeline } from '../../time/timeline/timeline'
import { restoreColor } from './colors'

const ProjectLine = z.object({
  name: text(NAME_MAX),
  isNameChosen: z.boolean().default(false),
  description: text(PROJECT_DESCRIPTION_MAX),
  isPublic: z.boolean(),
  color: Color.optional(),
  isColorChosen: z.boolean().default(false),
  firstHeartbeatAt: InstantMs.default(NEVER_SEEN.first_heartbeat_ms),
  lastHeartbeatAt: InstantMs.default(NEVER_SEEN.last_heartbeat_ms),
})

export const PROJECTS: Section = {
  kind: 'project',

  pages: ({ services, userId }) =>
    keysetPages(
      services.db.selectFrom('projects').selectAll().where('user_id', '=', userId),
      { by: 'id', size: 500 },
      row => ({
        name: row.name,
        ...(row.is_name_chosen === 1 && { isNameChosen: true }),
        description: row.description,
        isPublic: row.is_public === 1,
        ...(row.color !== null && { color: row.color }),
        ...(row.is_color_chosen === 1 && { isColorChosen: true }),
        ...(row.first_heartbeat_ms <= row.last_heartbeat_ms && {
          firstHeartbeatAt: toInstant(row.first_heartbeat_ms),
          lastHeartbeatAt: toInstant(row.last_heartbeat_ms),
        }),
      }),
    ),

  // An existing project keeps its visibility, its description unless that is empty, and capitals that were chosen.
  restore: checked(ProjectLine, ({ services, userId, sourcePrivacy, keptPrivate }, line) =>
    lockTimeline(services.db, userId, async ({ tx, timeline }) => {
      const name = projectName(line.name.toWellFormed())
      const identity = { user_id: userId, key: projectKey(name) }
      const known = await tx
        .selectFrom('projects')
        .select(['is_public', 'description', 'is_name_chosen'])
        .where(where => where.and(identity))
        .executeTakeFirst()
      const { color, isColorChosen } = line
      if (known) {
        if (color) await restoreColor(tx, userId, { name, color, isColorChosen })
        if (line.isNameChosen && !known.is_name_chosen) {
          await tx
            .updateTable('projects')
            .set({ name, is_name_chosen: 1 })
            .where(where => where.and(identity))
            .execute()
          timeline.revision++
        }
        if (known.description !== '' || line.description === '') return null
        const wasSeen = line.isPublic && exposure(sourcePrivacy) > 0
        if (known.is_public === 1 && !wasSeen) keptPrivate.descriptionCount++
        else
          await tx
            .updateTable('projects')
            .set(set => ({ description: line.description, version: set('version', '+', 1) }))
            .where(where => where.and(identity))
            .execute()
        return null
      }

      const isHeldBack =
        line.isPublic && exposure(privacyOf(await readUser(tx, userId))) > exposure(sourcePrivacy)
      if (isHeldBack && ++keptPrivate.projectCount <= NAMED_PRIVATE_PROJECTS) keptPrivate.projects.push(name)
      await tx
        .insertInto('projects')
        .values({
          ...identity,
          id: ++timeline.lastId,
          uuid: randomUUID(),
          name,
          is_name_chosen: toFlag(line.isNameChosen),
          description: line.description,
          is_public: toFlag(line.isPublic && !isHeldBack),
          first_heartbeat_ms: line.firstHeartbeatAt,
          last_heartbeat_ms: line.lastHeartbeatAt,
        })
        .execute()
      if (color) await restoreColor(tx, userId, { name, color, isColorChosen })
      return null
    }),
  ),
}

/** How much a profile shows of a project that is marked public: nothing, its name, or its time too. */
function exposure(privacy: Settings['privacy'] | undefined): 0 | 1 | 2 {
  if (privacy?.profileVisibility !== 'public') return 0
  return privacy.showStats ? 2 : 1
}
