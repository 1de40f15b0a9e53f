import { useStore } from '@nanostores/react'
import { Trash2 } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { $projectsText } from '../../i18n/messages/projects'
import type { Project } from '../../shared/api/projects'
import { $labels } from '../../stores/core/labels'
import { $projectColors } from '../../stores/core/project-colors'
import { $route } from '../../stores/core/router'
import { spanIn } from '../../stores/core/span'
import { $formatTime } from '../../stores/projects/choices'
import { $deletingIds, askToDelete } from '../../stores/projects/deletion'
import { $liveProjectName, projectPath, recentTimeOf } from '../../stores/projects/projects'
import { Badge } from '../ui/Badge'
import { IconButton } from '../ui/Button'
import { ColorDot } from '../ui/ColorDot'
import { focusPage } from '../ui/focus-page'
import { Name } from '../ui/Name'
import { GroupingChips } from './Grouping'
import { ProjectDates, ProjectTotals } from './ProjectFacts'

export function ProjectCard({ project }: { project: Project }): ReactNode {
  const labels = useStore($labels)
  const colorOf = useStore($projectColors)
  const text = useStore($projectsText)
  const formatTime = useStore($formatTime)
  const isLive = useStore($liveProjectName) === project.name
  const isDeleting = useStore($deletingIds).includes(project.id)
  const search = useStore($route)?.search
  const span = (search?.period ?? search?.start) ? spanIn(search) : {}
  const id = useId()
  const { description } = project
  const name = labels.name(project.name)
  return (
    <article
      aria-labelledby={id}
      className="card relative flex flex-col gap-4 p-4 transition-colors hover:border-line-strong sm:p-5"
    >
      <div className="flex-1">
        <div className="flex items-center gap-2">
          <ColorDot color={colorOf(project.name)} />
          <h3 id={id} className="min-w-0 font-semibold">
            {/* The link covers the card, and the delete button lies above it. */}
            <a
              href={projectPath(project, span)}
              title={name}
              className="block rounded-sm after:absolute after:inset-0"
            >
              <Name className="">{name}</Name>
            </a>
          </h3>
          {isLive && <Badge tone="good">{text.live}</Badge>}
          {project.isPublic && <Badge tone="info">{text.public}</Badge>}
          <IconButton
            icon={Trash2}
            label={text.deleteNamed({ name })}
            isBusy={isDeleting}
            onClick={() => askToDelete(project, focusPage)}
            className="relative -my-2 -mr-2 ml-auto"
          />
        </div>
        <p className={`mt-1.5 line-clamp-2 text-sm wrap-anywhere text-muted ${description ? '' : 'italic'}`}>
          {description ?? text.noDescription}
        </p>
        <GroupingChips project={project} className="mt-2.5" />
      </div>
      <ProjectTotals project={project} formatTime={formatTime} />
      <div>
        <DayBars days={project.recentDays} color={colorOf(project.name)} />
        <p className="mt-1.5 text-xs text-muted tabular-nums">
          {text.recentTime({ time: formatTime(recentTimeOf(project)) })}
        </p>
      </div>
      <ProjectDates project={project} />
    </article>
  )
}

/** A sparkline of the last 30 days. The text below it gives their total. */
function DayBars({ days, color }: { days: number[]; color: string }): ReactNode {
  const tallestMs = Math.max(...days)
  return (
    <div aria-hidden className="flex h-9 items-end gap-0.5">
      {days.map((ms, index) => (
        <span
          key={index}
          className="min-h-0.5 flex-1 rounded-xs bg-line"
          style={ms > 0 ? { height: `${(100 * ms) / tallestMs}%`, background: color } : undefined}
        />
      ))}
    </div>
  )
}
