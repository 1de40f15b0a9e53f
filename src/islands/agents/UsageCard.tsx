import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $agentsText } from '../../i18n/messages/agents'
import { $reportsText } from '../../i18n/messages/reports'
import type { AgentFigures } from '../../shared/api/agents'
import { UNKNOWN } from '../../shared/missing-names'
import { rankedByTokens, tokensOf } from '../../stores/agents/figures'
import { editPrice } from '../../stores/agents/prices'
import { $labels } from '../../stores/core/labels'
import { $projectColors } from '../../stores/core/project-colors'
import { $allowance } from '../../stores/plans/subscription'
import { $reportFilters, setFilter } from '../../stores/reports/address'
import { Card } from '../ui/Card'
import { ColorDot } from '../ui/ColorDot'
import { Name } from '../ui/Name'
import { useShowMore } from '../ui/use-show-more'
import { UsageHeadings, UsageRow } from './UsageFacts'

interface UsageCardProps {
  by: 'project' | 'branch' | 'agent' | 'model'
  breakdown: Record<string, AgentFigures>
}

/** Tokens and cost by name. A row's bar shows its tokens, and a project or a branch filters the page. */
export function UsageCard({ by, breakdown }: UsageCardProps): ReactNode {
  const text = useStore($agentsText)
  const { filterHint } = useStore($reportsText)
  const labels = useStore($labels)
  const filters = useStore($reportFilters)
  const hasFilters = useStore($allowance)?.advancedAnalytics !== false
  const filter = hasFilters && (by === 'project' || by === 'branch') ? by : undefined
  const entries = rankedByTokens(breakdown)
  const { limit, button } = useShowMore(entries.length, 6)
  const mostTokens = entries[0] ? tokensOf(entries[0][1]) : 0
  const colorOf = useStore($projectColors)

  return (
    <Card
      title={text[`${by}Usage`]}
      aside={filter && !filters[filter] && <span className="text-xs">{filterHint}</span>}
    >
      <UsageHeadings />
      <ol className="grid grid-cols-1 gap-1.5">
        {entries.slice(0, limit).map(([name, usage]) => {
          const isSelected = filter && filters[filter]?.toLowerCase() === name.toLowerCase()
          const label = <Name>{labels.name(name)}</Name>
          return (
            <li key={name} className="relative isolate">
              <span
                className="absolute top-0 left-0 -z-10 h-9 rounded-md bg-accent-soft transition-[width] duration-500"
                style={{ width: `${(100 * tokensOf(usage)) / (mostTokens || 1)}%` }}
              />
              <UsageRow
                usage={usage}
                className="gap-y-2.5"
                note={by === 'model' && usage.unpricedTokens > 0 && <MissingPrice model={name} />}
              >
                <div className="flex items-center gap-2.5">
                  {by === 'project' && <ColorDot color={colorOf(name)} />}
                  {filter ? (
                    <button
                      type="button"
                      aria-pressed={isSelected}
                      onClick={() => setFilter(filter, isSelected ? undefined : name)}
                      className="min-w-0 cursor-pointer scroll-mt-28 rounded-sm after:absolute after:inset-0 after:rounded-md after:ring-line-strong hover:after:ring-1 aria-pressed:after:ring-1 aria-pressed:after:ring-accent"
                    >
                      {label}
                    </button>
                  ) : (
                    label
                  )}
                </div>
              </UsageRow>
            </li>
          )
        })}
      </ol>
      {button}
    </Card>
  )
}

function MissingPrice({ model }: { model: string }): ReactNode {
  const text = useStore($agentsText)
  if (model === UNKNOWN) return <p>{text.noModel}</p>
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      aria-label={`${text.setPrice}: ${model}`}
      onClick={() => editPrice({ model, own: null, list: null, version: 0 })}
      className="link -my-1 ml-auto cursor-pointer py-1"
    >
      {text.setPrice}
    </button>
  )
}
