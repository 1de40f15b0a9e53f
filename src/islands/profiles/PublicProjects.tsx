import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $profileText } from '../../i18n/messages/profile'
import type { PublicProject } from '../../shared/api/profiles'
import { APP_ROUTES } from '../../shared/routes'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { Card, CardNote } from '../ui/Card'
import { ColorDot } from '../ui/ColorDot'
import { Name } from '../ui/Name'
import { languageColor } from '../ui/colors'
import { ShortList } from './ShortList'

export function PublicProjects({
  projects,
  isOwn,
}: {
  projects: PublicProject[]
  isOwn: boolean
}): ReactNode {
  const text = useStore($profileText)
  const choose = isOwn && (
    <a href={APP_ROUTES.projects} className="link">
      {text.chooseProjects}
    </a>
  )
  return (
    <Card title={text.projects} aside={choose}>
      {projects.length === 0 ? (
        <CardNote>{isOwn ? text.noOwnProjects : text.noProjects}</CardNote>
      ) : (
        <ShortList limit={4}>
          {projects.map(project => (
            <ProjectItem key={project.name} project={project} />
          ))}
        </ShortList>
      )}
    </Card>
  )
}

function ProjectItem({ project }: { project: PublicProject }): ReactNode {
  const formats = useStore($formats)
  const labels = useStore($labels)
  const { name, description, duration, languages = [] } = project
  return (
    <li>
      <div className="flex items-baseline justify-between gap-3">
        <h3 className="min-w-0">
          <Name>{labels.name(name)}</Name>
        </h3>
        {duration !== undefined && (
          <data value={duration} title={formats.exactDuration(duration)} className="shrink-0 tabular-nums">
            {formats.duration(duration)}
          </data>
        )}
      </div>
      {description && <p className="mt-0.5 wrap-anywhere text-muted">{description}</p>}
      <p className="mt-1.5 flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted empty:hidden">
        {languages.map(language => (
          <span key={language} className="flex min-w-0 items-center gap-1.5">
            <ColorDot color={languageColor(language)} />
            <span className="truncate">{labels.language(language)}</span>
          </span>
        ))}
      </p>
    </li>
  )
}
