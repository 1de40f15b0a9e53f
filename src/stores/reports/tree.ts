import type { ReportFigures, Table, TableRow } from '../../shared/api/reports'
import { isOneOf } from '../../shared/choices'
import { addFigures, noFigures } from '../../shared/report-figures'
import { DATE_GROUPS, type TableGroup } from '../../shared/report-groups'

type Costs = 'costMicros' | 'subscriptionCostMicros' | 'unpricedTokens'
type MaybeWithCosts<Row extends Pick<ReportFigures, Costs>> = Omit<Row, Costs> & Partial<Pick<Row, Costs>>

/** A team's table has no costs. */
export interface ShownTable extends Omit<Table, 'rows' | 'subtotals' | 'agentTotals'> {
  rows: MaybeWithCosts<TableRow>[]
  subtotals: MaybeWithCosts<TableRow>[]
  agentTotals: MaybeWithCosts<Table['agentTotals']>
}

/** A row or a subtotal, with the rows that it sums. */
export interface TreeNode {
  key: string
  group: TableGroup
  row: TableRow
  children: TreeNode[]
}

/** What a table draws: a node, or the sum of the nodes that a long list leaves out. */
export type Line = { key: string; level: number } & (
  { node: TreeNode; isOpen: boolean | undefined } | { rest: ReportFigures; count: number; parentKey: string }
)

/** What the user has opened, closed and lengthened. */
export interface Folding {
  /** Set by Expand All and Collapse All. Until then, nodes open from the top while they fit. */
  isAllOpen?: boolean
  isOpen: ReadonlyMap<string, boolean>
  extraLines: ReadonlyMap<string, number>
}

export const NO_FOLDING: Folding = { isOpen: new Map(), extraLines: new Map() }

/** The first lines of a list. A month's days are all shown. */
const FIRST_LINES = { names: 10, nestedNames: 5, dates: 31 }
const LINES_THAT_FIT = 14

export function totalsOf({ total, agentTotals }: ShownTable): ReportFigures {
  return { ...noFigures(), ...agentTotals, duration: total }
}

export function toTree({ groupBy, rows, subtotals }: ShownTable): TreeNode[] {
  const roots: TreeNode[] = []
  const nodes = new Map<string, TreeNode>()
  // A subtotal comes before those below it, so each node finds its parent.
  for (const row of [...subtotals, ...rows]) {
    const groups = groupBy.filter(group => row[group] !== undefined)
    const values = groups.map(group => row[group])
    const group = groups.at(-1)
    if (!group) continue
    const node = { key: JSON.stringify(values), group, row: { ...noFigures(), ...row }, children: [] }
    nodes.set(node.key, node)
    ;(nodes.get(JSON.stringify(values.slice(0, -1)))?.children ?? roots).push(node)
  }
  return roots
}

/** Opening a node whose time all has no value would only repeat its figures. */
export function canOpen({ children }: TreeNode): boolean {
  return children.length > 1 || children.some(child => child.row[child.group] !== null || canOpen(child))
}

export function toLines(roots: TreeNode[], folding: Folding): Line[] {
  const opened = openedAtFirst(roots)
  function linesOf(nodes: TreeNode[], parentKey: string, level: number): Line[] {
    const shown = shownCount(nodes, level, folding.extraLines.get(parentKey))
    const lines = nodes.slice(0, shown).flatMap((node): Line[] => {
      const { key } = node
      const isOpen = canOpen(node)
        ? (folding.isOpen.get(key) ?? folding.isAllOpen ?? opened.has(key))
        : undefined
      return [{ key, level, node, isOpen }, ...(isOpen ? linesOf(node.children, key, level + 1) : [])]
    })
    if (shown === nodes.length) return lines
    const rest = noFigures()
    for (const { row } of nodes.slice(shown)) addFigures(rest, row)
    return [...lines, { key: `${parentKey} rest`, level, rest, count: nodes.length - shown, parentKey }]
  }
  return linesOf(roots, '', 0)
}

/** A single remaining node is shown, because a line for the rest would take as much room. */
function shownCount(nodes: TreeNode[], level: number, extra = 0): number {
  const names = level === 0 ? 'names' : 'nestedNames'
  const limit = FIRST_LINES[isOneOf(DATE_GROUPS, nodes[0]?.group) ? 'dates' : names] + extra
  return nodes.length <= limit + 1 ? nodes.length : limit
}

/** The first node always opens, so that choosing a further group shows something. */
function openedAtFirst(roots: TreeNode[]): Set<string> {
  const opened = new Set<string>()
  let lineCount = shownCount(roots, 0)
  function open(nodes: TreeNode[], level: number, isFirst: boolean): void {
    nodes
      .slice(0, shownCount(nodes, level))
      .filter(canOpen)
      .forEach((node, index) => {
        const isNeeded = isFirst && index === 0
        lineCount += shownCount(node.children, level + 1)
        if (lineCount > LINES_THAT_FIT && !isNeeded) return
        opened.add(node.key)
        open(node.children, level + 1, isNeeded)
      })
  }
  open(roots, 0, true)
  return opened
}
