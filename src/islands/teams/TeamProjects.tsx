import { useStore } from '@nanostores/react'
import { CircleHelp, Pencil, Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $teamProjectsText } from '../../i18n/messages/team-projects'
import type { TeamProject } from '../../shared/api/team-projects'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import type { TeamProjectTime } from '../../stores/teams/figures'
import { $teamProjects, answerNone, deleteProject } from '../../stores/teams/projects'
import { Button, IconButton } from '../ui/Button'
import { Card } from '../ui/Card'
import { focusPage } from '../ui/focus-page'
import { Notice } from '../ui/Notice'
import { RemoteView } from '../ui/RemoteView'
import { useShowMore } from '../ui/use-show-more'
import { NewProjectDialog, RenameProjectDialog } from './ProjectDialogs'
import { Workers } from './Workers'

type Row = TeamProjectTime & { project: TeamProject }

interface TeamProjectsProps {
  isOwner: boolean
  projects: Row[]
  onChoose: () => void
}

const USERNAMES_SHOWN = 12

export function TeamProjects({ isOwner, projects, onChoose }: TeamProjectsProps): ReactNode {
  const text = useStore($teamProjectsText)
  const [isAdding, setAdding] = useState(false)
  // A project that the user has not answered for is shown even past the limit.
  const { limit, button } = useShowMore(projects.length, 6)
  const shown = projects.filter(({ project }, index) => index < limit || project.answer === null)
  const add = isOwner && (
    <Button icon={Plus} aria-haspopup="dialog" onClick={() => setAdding(true)}>
      {text.add}
    </Button>
  )
  return (
    <Card title={text.title} aside={add}>
      <RemoteView store={$teamProjects} failedText={text.loadFailed}>
        {() =>
          projects.length === 0 ? (
            <p className="text-sm text-muted">{isOwner ? text.noneForOwner : text.noneForMember}</p>
          ) : (
            <ul className="divide-y divide-line text-sm">
              {shown.map(row => (
                <Project key={row.project.id} row={row} isOwner={isOwner} onChoose={onChoose} />
              ))}
            </ul>
          )
        }
      </RemoteView>
      {button}
      {isAdding && <NewProjectDialog onClose={() => setAdding(false)} />}
    </Card>
  )
}

interface ProjectProps extends Omit<TeamProjectsProps, 'projects'> {
  row: Row
}

function Project({ row, isOwner, onChoose }: ProjectProps): ReactNode {
  const { project, name, duration, members } = row
  const text = useStore($teamProjectsText)
  const formats = useStore($formats)
  const [isRenaming, setRenaming] = useState(false)
  return (
    <li className="grid grid-cols-1 gap-2 py-3 first:pt-0 last:pb-0">
      <div className="flex items-center gap-2.5">
        <h3 className="min-w-0 font-medium wrap-anywhere">{name}</h3>
        <data
          value={duration}
          title={formats.exactDuration(duration)}
          className="ml-auto shrink-0 text-base font-semibold tabular-nums"
        >
          {formats.duration(duration)}
        </data>
        {isOwner && (
          <div className="flex shrink-0">
            <IconButton icon={Pencil} label={text.renameNamed({ name })} onClick={() => setRenaming(true)} />
            <IconButton
              icon={Trash2}
              label={text.deleteNamed({ name })}
              onClick={() => void deleteProject(project)}
            />
          </div>
        )}
      </div>
      <Workers workers={members} />
      <Remarks row={row} />
      {project.answer === null && <Question project={project} onChoose={onChoose} />}
      {isRenaming && <RenameProjectDialog project={project} onClose={() => setRenaming(false)} />}
    </li>
  )
}

function Remarks({ row: { project, unlinkedMs } }: { row: Row }): ReactNode {
  const { answer, unanswered } = project
  const text = useStore($teamProjectsText)
  const common = useStore($commonText)
  const formats = useStore($formats)
  const labels = useStore($labels)
  const restCount = unanswered.length - USERNAMES_SHOWN
  const waiting = [
    ...unanswered.slice(0, USERNAMES_SHOWN),
    ...(restCount > 0 ? [common.others(restCount)] : []),
  ]
  const own = answer?.map(({ name }) => labels.name(name)).join(', ')
  return (
    <div className="flex flex-wrap gap-x-4 gap-y-1 text-xs wrap-anywhere text-muted empty:hidden">
      {answer && <p>{own ? text.yours({ names: own }) : text.notYours}</p>}
      {waiting.length > 0 && (
        <p title={unanswered.join(', ')} className="text-warn">
          {text.unanswered({ usernames: waiting.join(', ') })}
        </p>
      )}
      {unlinkedMs > 0 && <p>{text.unlinked({ time: formats.duration(unlinkedMs) })}</p>}
    </div>
  )
}

function Question({ project, onChoose }: { project: TeamProject; onChoose: () => void }): ReactNode {
  const text = useStore($teamProjectsText)
  const actions = (
    <div className="flex flex-wrap gap-2">
      <Button onClick={() => void answerNone(project).then(focusPage)}>{text.answerNone}</Button>
      <Button variant="primary" aria-haspopup="dialog" onClick={onChoose}>
        {text.answerYes}
      </Button>
    </div>
  )
  return (
    <Notice tone="accent" icon={CircleHelp} action={actions}>
      {text.question({ name: project.name })}
    </Notice>
  )
}
