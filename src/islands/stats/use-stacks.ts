import { useStore } from '@nanostores/react'
import { useMemo } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { ProjectBars } from '../../shared/api/dashboard'
import { $labels } from '../../stores/core/labels'
import { type ColorOf, NEUTRAL } from '../ui/colors'
import type { Stack } from '../ui/StackedChart'

/** The projects of some bars with their names and colours, and last the rest, if there is any. */
export function useStacks({ projects, rest }: ProjectBars, colorOf: ColorOf): Stack[] {
  const labels = useStore($labels)
  const text = useStore($commonText)
  return useMemo(() => {
    const named = projects.map(({ name, durations }) => ({
      value: name,
      title: labels.name(name),
      color: colorOf(name),
      durationsMs: durations,
    }))
    const others = { title: text.others(rest.count), color: NEUTRAL, durationsMs: rest.durations }
    return rest.count > 0 ? [...named, others] : named
  }, [projects, rest, colorOf, labels, text])
}
