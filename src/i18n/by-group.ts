import type { ComponentsJSON } from '@nanostores/i18n'

/** Keys a language's files by their groups of messages. A group is a file, or a folder whose files are merged. */
export function byGroup(files: Record<string, ComponentsJSON[string]>): ComponentsJSON {
  const groups: ComponentsJSON = {}
  for (const [path, messages] of Object.entries(files)) {
    const [, , name = ''] = path.replace(/\.json$/, '').split('/')
    groups[name] = { ...groups[name], ...messages }
  }
  return groups
}
