import { computed, onMount } from 'nanostores'
import { colorOfName, REST_COLOR } from '../../shared/project-colors'
import { callForData } from './api'
import { remote, valueOf } from './remote'
import { onServerEvent, refreshOnConnect } from './socket'

const keyOf = (name: string): string => name.trim().normalize().toLowerCase()

export const $storedColors = remote({
  async load(_params, signal) {
    const projects = await callForData('GET /project-colors', { signal })
    return new Map(projects.map(({ name, color }) => [keyOf(name), color]))
  },
})

onMount($storedColors, () => {
  const refresh = (): void => void $storedColors.refresh()
  const stops = [
    refreshOnConnect($storedColors),
    onServerEvent('statsChanged', refresh),
    // An update without a placement can be an agent's, in another project than the one that it names.
    onServerEvent('codingUpdate', ({ project, placement }) => {
      if (!placement || !valueOf($storedColors.get())?.has(keyOf(project))) refresh()
    }),
  ]
  return () => stops.forEach(stop => stop())
})

/** Half-transparent grey, so that no wrong colour shows before the right one. */
const LOADING = `${REST_COLOR}66`

const NONE = new Map<string, string>()

/** Null while loading. It stays the same while a refresh is under way, so that charts are not redrawn for that. */
const $byKey = computed($storedColors, state =>
  state.status === 'loading' ? null : (valueOf(state) ?? NONE),
)

/** A project's colour, by its name. Any other name gets a colour that is computed from it. */
export const $projectColors = computed(
  $byKey,
  colors =>
    (name: string): string =>
      colors ? (colors.get(keyOf(name)) ?? colorOfName(name)) : LOADING,
)
