import { useStore } from '@nanostores/react'
import { Bot, ChevronRight, ListFilter } from 'lucide-react'
import type { ReactNode } from 'react'
import { $agentsText } from '../../i18n/messages/agents'
import { $reportTableText } from '../../i18n/messages/report-table'
import type { ReportFigures, TableRow } from '../../shared/api/reports'
import type { TableGroup } from '../../shared/report-groups'
import { $describeCost } from '../../stores/agents/figures'
import { $formats } from '../../stores/core/formats'
import { $projectColors } from '../../stores/core/project-colors'
import { $valueName } from '../../stores/reports/names'
import type { TreeNode } from '../../stores/reports/tree'
import { IconButton } from '../ui/Button'
import { Name } from '../ui/Name'
import { TicketLink } from '../ui/TicketLink'

/** What all lines of a table share. */
export interface Columns {
  totalMs: number
  /** The time that fills a bar. */
  largestMs: number
  hasAgentTime: boolean
  hasCost: boolean
  hasActions: boolean
  /** Some lines can be opened, so all leave room for that button. */
  isNested: boolean
  noneNames: Partial<Record<TableGroup, string>>
}

export function hasCost({ costMicros, unpricedTokens }: ReportFigures): boolean {
  return costMicros !== null || unpricedTokens > 0
}

interface NodeLineProps {
  node: TreeNode
  level: number
  /** Undefined if there is nothing to open. */
  isOpen: boolean | undefined
  columns: Columns
  onToggle: () => void
  onSelect?: (row: TableRow) => void
}

export function NodeLine({ node, level, isOpen, columns, onToggle, onSelect }: NodeLineProps): ReactNode {
  const { row, group } = node
  const text = useStore($reportTableText)
  const value = row[group] ?? null
  const nameOf = useStore($valueName)
  const name = (value === null ? columns.noneNames[group] : undefined) ?? nameOf(group, value)
  const colorOf = useStore($projectColors)
  const toggle = isOpen !== undefined && (
    <IconButton
      icon={ChevronRight}
      label={text.parts({ name })}
      aria-expanded={isOpen}
      className="min-h-7 w-7 scroll-mt-28 py-0 *:transition-transform aria-expanded:*:rotate-90"
      onClick={onToggle}
    />
  )
  const action = onSelect && (
    <IconButton
      icon={ListFilter}
      label={text.showOnly({ name })}
      className="ml-auto flex min-h-7 w-7 scroll-mt-28 py-0 group-hover:opacity-100 focus-visible:opacity-100 pointer-fine:opacity-70"
      onClick={() => onSelect(row)}
    />
  )
  return (
    <TableLine
      figures={row}
      level={level}
      color={row.project ? colorOf(row.project) : undefined}
      columns={columns}
      toggle={toggle}
      action={action}
      className={level === 0 ? 'font-medium' : ''}
    >
      {group === 'ticket' && value !== null ? (
        <TicketLink ticket={value} url={row.ticketUrl ?? null} />
      ) : (
        <Name className={value === null ? 'text-muted' : ''}>{name}</Name>
      )}
    </TableLine>
  )
}

interface TableLineProps {
  figures: ReportFigures
  level: number
  columns: Columns
  /** The bar's colour. The default is the accent. */
  color?: string
  isTotal?: boolean
  toggle?: ReactNode
  action?: ReactNode
  className?: string
  /** The line's name. */
  children: ReactNode
}

const INDENTS = ['', 'pl-3 sm:pl-6', 'pl-6 sm:pl-12']

/** A narrow screen has no room for the bar and the agents' columns, so they go below the name. */
export function TableLine(props: TableLineProps): ReactNode {
  const { figures, level, columns, color, isTotal = false, toggle, action, className = '', children } = props
  const formats = useStore($formats)
  const agents = useStore($agentsText)
  const bar = !isTotal && (
    <Bar share={figures.duration / (columns.largestMs || 1)} color={color} isFaint={level > 0} />
  )
  return (
    <tr
      className={`group text-right tabular-nums ${isTotal ? '' : 'hover:bg-raised/50'} ${level === 0 && !isTotal ? 'not-first:border-t border-line' : ''} ${className}`}
    >
      <th
        scope="row"
        className={`h-8.5 py-0.5 pr-2 text-left [font-weight:inherit] normal-nums ${INDENTS[level] ?? ''}`}
      >
        <div className="flex items-center gap-1">
          {columns.isNested && <span className="flex w-7 shrink-0">{toggle}</span>}
          <div className="min-w-0 flex-1">
            {children}
            {(figures.agentDuration > 0 || hasCost(figures)) && (
              <p className="flex flex-wrap items-center gap-x-1.5 text-xs font-normal whitespace-nowrap text-muted lg:hidden">
                <span title={agents.agentTime} className="flex items-center gap-1">
                  <Bot className="size-3.5" />
                  <span className="sr-only">{agents.agentTime}</span>
                  <Time ms={figures.agentDuration} />
                </span>
                {hasCost(figures) && <Cost figures={figures} />}
              </p>
            )}
            <div className="my-1 empty:hidden sm:hidden">{bar}</div>
          </div>
        </div>
      </th>
      <td className="max-sm:hidden">
        {!isTotal && (
          <div className="flex items-center gap-2">
            <div className="flex-1">{bar}</div>
            <span className="w-10 text-xs font-normal text-muted">
              {formats.percent(figures.duration / (columns.totalMs || 1))}
            </span>
          </div>
        )}
      </td>
      <td>
        <Time ms={figures.duration} />
      </td>
      {columns.hasAgentTime && (
        <td className="text-muted max-lg:hidden">
          {figures.agentDuration > 0 ? <Time ms={figures.agentDuration} /> : '–'}
        </td>
      )}
      {columns.hasCost && (
        <td className="text-muted max-lg:hidden">
          <Cost figures={figures} />
        </td>
      )}
      {columns.hasActions && <td>{action}</td>}
    </tr>
  )
}

function Bar({ share, color, isFaint }: { share: number; color?: string; isFaint: boolean }): ReactNode {
  return (
    <div
      className={`h-0.75 rounded-full transition-[width] duration-500 sm:h-1.5 bg-accent ${isFaint ? 'opacity-50' : ''} ${share > 0 ? 'min-w-0.5' : ''}`}
      style={{ width: `${100 * Math.min(share, 1)}%`, background: color }}
    />
  )
}

function Time({ ms }: { ms: number }): ReactNode {
  const formats = useStore($formats)
  return (
    <data value={ms} title={formats.exactDuration(ms)}>
      {formats.duration(ms)}
    </data>
  )
}

/** An asterisk marks an amount that leaves tokens out, and the table's footnote explains it. */
function Cost({ figures }: { figures: ReportFigures }): ReactNode {
  const { shown, notes } = useStore($describeCost)(figures)
  const isPartial = figures.costMicros !== null && figures.unpricedTokens > 0
  return (
    <data value={figures.costMicros ?? undefined} title={notes.join(' · ') || undefined}>
      {shown}
      {/* It takes no width, so that the amounts line up. */}
      {isPartial && <span className="inline-block w-0 text-left">*</span>}
    </data>
  )
}
