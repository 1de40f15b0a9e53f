import type { TaskKind } from '../../platform/tasks/task'
import { type Context, makeContext, withComposedNames } from '../../time/rule/context'
import type { Heartbeat } from '../../time/rule/heartbeat'
import { timeAhead } from '../../time/timeline/heartbeat-rows'
import { PAGE_SIZE, rewriteStretch } from '../../time/timeline/rewrite'
import { withTimeline } from '../../time/timeline/timeline'
import { deleteUnusedNames } from '../erasure/unused-names'

type State = { stage: 'heartbeats'; fromMs: number } | { stage: 'names' }

/**
 * Gives the heartbeats that version 0.1.0 stored with decomposed accents the names that they would get today.
 * Each keeps its identity, so sending it again adds nothing. A migration creates these tasks.
 */
export const COMPOSE_NAMES: TaskKind<State> = {
  name: 'compose names',
  blocksStart: true,

  step(task) {
    const { services, userId, state } = task
    if (state.stage === 'names') return deleteUnusedNames(services, userId, tx => task.save(tx, null))
    return withTimeline(services, userId, async open => {
      const pageEndMs = await timeAhead(open.tx, userId, state.fromMs, PAGE_SIZE)
      const page = { startMs: state.fromMs, endMs: pageEndMs ?? Number.MAX_SAFE_INTEGER }
      await rewriteStretch(open, page, stretch =>
        stretch.map(each =>
          page.startMs <= each.timeMs && each.timeMs <= page.endMs ? compose(each) : each,
        ),
      )
      open.timeline.revision++
      await task.save(
        open.tx,
        pageEndMs === undefined ? { stage: 'names' } : { ...state, fromMs: pageEndMs + 1 },
      )
    })
  },
}

function compose(heartbeat: Heartbeat): Heartbeat {
  const [sent, context] = [composeContext(heartbeat.sent), composeContext(heartbeat.context)]
  return sent === heartbeat.sent && context === heartbeat.context
    ? heartbeat
    : { ...heartbeat, sent, context }
}

function composeContext(context: Context | null): Context | null {
  if (!context) return null
  const fields = withComposedNames(context)
  return fields === context ? context : makeContext(fields)
}
