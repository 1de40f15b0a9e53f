import { computed } from 'nanostores'
import { $projectColors } from '../../stores/core/project-colors'
import { NEUTRAL } from '../ui/colors'

/** An empty name stands for several projects. */
export const $dayColors = computed(
  $projectColors,
  colorOf =>
    (project: string): string =>
      project ? colorOf(project) : NEUTRAL,
)
