import type { RehypePlugins } from 'astro'
import type { Section } from '../src/components/docs/pages'

interface TreeNode {
  type: string
  tagName?: string
  value?: string
  properties?: Record<string, unknown>
  children?: TreeNode[]
}

/** Puts a page's text, cut at its headings, into its front matter for the search index. */
export const rehypeSections: RehypePlugins[number] = () => (tree, file) => {
  let section: Section = { text: '' }
  const sections = [section]
  for (const node of tree.children as TreeNode[]) {
    if (node.tagName === 'h2' || node.tagName === 'h3') {
      section = { heading: textOf(node), id: String(node.properties?.id), text: '' }
      sections.push(section)
    } else if (node.tagName !== 'pre' && node.type !== 'root') section.text += ` ${textOf(node)}`
  }
  Object.assign(file.data.astro?.frontmatter ?? {}, { sections })
}

function textOf({ type, tagName, value = '', children = [] }: TreeNode): string {
  if (type === 'text') return value
  return children.map(textOf).join(tagName === 'tr' || tagName === 'tbody' || tagName === 'table' ? ' ' : '')
}
