import type { ComponentsJSON } from '@nanostores/i18n'
import { createTranslator } from './translator'

/** Keys a language's files by their groups of messages. A group is a file, or a folder whose files are merged. */
function byGroup(files: Record<string, ComponentsJSON[string]>): ComponentsJSON {
  const groups: ComponentsJSON = {}
  for (const [path, messages] of Object.entries(files)) {
    const [, , name = ''] = path.replace(/\.json$/, '').split('/')
    groups[name] = { ...groups[name], ...messages }
  }
  return groups
}

/** A language's groups. That of the server's texts becomes a function, which keeps its code out of the main bundle. */
export function languageOf(locale: string, files: Record<string, ComponentsJSON[string]>): ComponentsJSON {
  const groups = byGroup(files)
  const translate = createTranslator(groups.server as Record<string, string>, locale)
  return { ...groups, server: { translate } as unknown as ComponentsJSON[string] }
}
