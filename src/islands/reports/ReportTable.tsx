import { useStore } from '@nanostores/react'
import { ChevronDown, ChevronsDownUp, ChevronsUpDown } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { $agentsText } from '../../i18n/messages/agents'
import { $commonText } from '../../i18n/messages/common'
import { $reportTableText } from '../../i18n/messages/report-table'
import { $reportsText } from '../../i18n/messages/reports'
import type { TableRow } from '../../shared/api/reports'
import { $describeCost } from '../../stores/agents/figures'
import { $formats } from '../../stores/core/formats'
import {
  canOpen,
  type Folding,
  NO_FOLDING,
  type ShownTable,
  toLines,
  totalsOf,
  toTree,
} from '../../stores/reports/tree'
import { IconButton } from '../ui/Button'
import { NEUTRAL } from '../ui/colors'
import { NewerOlder } from '../ui/NewerOlder'
import { type Columns, hasCost, NodeLine, TableLine } from './TableLine'

interface ReportTableProps {
  table: ShownTable
  onPage: (page: number) => void
  /** Gives each row a button that narrows the report to it. */
  onSelect?: (row: TableRow) => void
  /** Replaces the usual words for the time that has no value in a group. */
  noneNames?: Columns['noneNames']
}

/** How many more lines a click on the rest of a list shows. */
const MORE_LINES = 50

/** A report's rows under their subtotals. A change of grouping resets which rows are open. */
export function ReportTable(props: ReportTableProps): ReactNode {
  const { table, onPage } = props
  const text = useStore($reportTableText)
  const formats = useStore($formats)
  const totals = totalsOf(table)
  const { notes } = useStore($describeCost)(totals)
  const { estimatedCost } = useStore($agentsText)
  const isPaged = table.rowCount > table.limit
  return (
    <div>
      <FoldingTable key={table.groupBy.join()} {...props} />
      {notes.length > 0 && (
        <p className="mt-2 text-xs text-muted">
          {totals.unpricedTokens > 0 && '* '}
          {estimatedCost} · {notes.join(' · ')}
        </p>
      )}
      {isPaged && (
        <p className="mt-2 text-xs text-muted">{text.paged({ count: formats.number(table.rowCount) })}</p>
      )}
      <NewerOlder
        list={{ ...table, total: table.rowCount }}
        labels={{ newer: text.previousPage, older: text.nextPage }}
        onChange={onPage}
      />
    </div>
  )
}

function FoldingTable({ table, onSelect, noneNames = {} }: ReportTableProps): ReactNode {
  const text = useStore($reportTableText)
  const names = useStore($reportsText)
  const common = useStore($commonText)
  const agents = useStore($agentsText)
  const [folding, setFolding] = useState<Folding>(NO_FOLDING)
  const roots = useMemo(() => toTree(table), [table])
  const lines = useMemo(() => toLines(roots, folding), [roots, folding])
  const totals = totalsOf(table)
  const columns: Columns = {
    totalMs: table.total,
    largestMs: roots.reduce((most, { row }) => Math.max(most, row.duration), 0),
    hasAgentTime: totals.agentDuration > 0,
    hasCost: hasCost(totals),
    hasActions: onSelect !== undefined,
    isNested: roots.some(canOpen),
    noneNames,
  }
  const isAllOpen = lines.every(line => !('node' in line) || line.isOpen !== false)

  function lengthen(parentKey: string): void {
    const extra = (folding.extraLines.get(parentKey) ?? 0) + MORE_LINES
    setFolding({ ...folding, extraLines: new Map(folding.extraLines).set(parentKey, extra) })
  }

  return (
    <table className="w-full table-fixed text-sm">
      <thead>
        <tr className="h-9 border-b border-line-strong text-right text-xs text-muted *:font-medium">
          <th scope="col" className="text-left">
            <span className="flex items-center gap-1">
              {columns.isNested && (
                <IconButton
                  icon={isAllOpen ? ChevronsDownUp : ChevronsUpDown}
                  label={isAllOpen ? text.collapseAll : text.expandAll}
                  className="min-h-7 w-7 py-0"
                  onClick={() => setFolding({ ...NO_FOLDING, isAllOpen: !isAllOpen })}
                />
              )}
              {table.groupBy.map(group => names[group]).join(' › ')}
            </span>
          </th>
          <th scope="col" className="w-32 max-sm:hidden xl:w-64">
            {text.share}
          </th>
          <th scope="col" className="w-22 sm:w-28">
            {common.time}
          </th>
          {columns.hasAgentTime && (
            <th scope="col" className="w-28 max-lg:hidden">
              {agents.agentTime}
            </th>
          )}
          {columns.hasCost && (
            <th scope="col" className="w-28 max-lg:hidden">
              {agents.shortCost}
            </th>
          )}
          {columns.hasActions && (
            <th scope="col" className="w-8 sm:w-10">
              <span className="sr-only">{text.filter}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {lines.map(line =>
          'node' in line ? (
            <NodeLine
              key={line.key}
              node={line.node}
              level={line.level}
              isOpen={line.isOpen}
              columns={columns}
              onToggle={() =>
                setFolding({ ...folding, isOpen: new Map(folding.isOpen).set(line.key, !line.isOpen) })
              }
              onSelect={onSelect}
            />
          ) : (
            <TableLine
              key={line.key}
              figures={line.rest}
              level={line.level}
              columns={columns}
              color={NEUTRAL}
            >
              <button
                type="button"
                onClick={event => {
                  // The button goes once the whole list is shown, so the line above it takes the focus.
                  if (line.count <= MORE_LINES + 1)
                    focusLine(event.currentTarget.closest('tr')?.previousElementSibling)
                  lengthen(line.parentKey)
                }}
                className="flex min-h-6 cursor-pointer items-center gap-1 rounded-sm text-muted hover:text-ink"
              >
                {common.others(line.count)}
                <ChevronDown />
              </button>
            </TableLine>
          ),
        )}
      </tbody>
      <tfoot>
        <TableLine
          figures={totals}
          level={0}
          columns={columns}
          isTotal
          className="border-t border-line-strong font-semibold"
        >
          {names.total}
        </TableLine>
      </tfoot>
    </table>
  )
}

function focusLine(line: Element | null | undefined): void {
  if (!(line instanceof HTMLElement)) return
  line.tabIndex = -1
  line.focus({ preventScroll: true })
}
