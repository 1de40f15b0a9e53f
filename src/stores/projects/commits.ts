import { computed } from 'nanostores'
import { commitPages } from '../commits/commits'
import { valueOf } from '../core/remote'
import { $openProject } from './project'

export const projectCommits = commitPages(
  computed($openProject, state => {
    const open = valueOf(state)
    return open ? { project: open.project.name, start: open.range.start, end: open.range.end } : null
  }),
  5,
)
