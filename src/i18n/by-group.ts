import type { ComponentsJSON } from '@nanostores/i18n'

/** Keys a language's files by their names, which are those of their groups of messages. */
export function byGroup(files: Record<string, unknown>): ComponentsJSON {
  const groups = Object.entries(files).map(([path, messages]) => [
    path.replace(/^.*\/|\.json$/g, ''),
    messages,
  ])
  return Object.fromEntries(groups) as ComponentsJSON
}
