import { useStore } from '@nanostores/react'
import { Merge, Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $projectsText } from '../../i18n/messages/projects'
import { $timelineText } from '../../i18n/messages/timeline'
import type { Project } from '../../shared/api/projects'
import { PROJECT_DESCRIPTION_MAX } from '../../shared/project-limits'
import { APP_ROUTES } from '../../shared/routes'
import { $formats } from '../../stores/core/formats'
import { valueOf } from '../../stores/core/remote'
import { $route } from '../../stores/core/router'
import { $deletingIds } from '../../stores/projects/deletion'
import { deleteOpenProject, saveDescription, saveProject, savingProject } from '../../stores/projects/project'
import { $settings } from '../../stores/settings/settings'
import { openDraft } from '../../stores/timeline/draft'
import { DraftDialog } from '../timeline/DraftDialog'
import { Button } from '../ui/Button'
import { Card } from '../ui/Card'
import { ColorPicker } from '../ui/ColorPicker'
import { ConflictNotice } from '../ui/ConflictNotice'
import { Field } from '../ui/Field'
import { Form } from '../ui/Form'
import { Switch } from '../ui/Switch'
import { useVersionedForm } from '../ui/use-versioned-form'
import { Grouping } from './Grouping'
import { ProjectDates, ProjectTotals } from './ProjectFacts'

/** The project's details that do not depend on the chosen period. */
export function About({ project }: { project: Project }): ReactNode {
  const text = useStore($projectsText)
  const common = useStore($commonText)
  const timeline = useStore($timelineText)
  const formats = useStore($formats)
  const isProfilePrivate = valueOf(useStore($settings))?.privacy.profileVisibility === 'private'
  const isDeleting = useStore($deletingIds).includes(project.id)
  // After a merge the time belongs to another project, so this page's address is out of date.
  const onDone = (): void => $route.open(APP_ROUTES.projects, true)
  const rename = (
    <Button
      variant="ghost"
      icon={Merge}
      className="-mx-3.5 -my-2"
      onClick={() => openDraft({ kind: 'merge', source: project.name, onDone })}
    >
      {timeline.merge}
    </Button>
  )
  return (
    <div className="grid grid-cols-1 gap-4 xl:grid-cols-3">
      <Card title={project.shownFrom ? text.since({ date: formats.day(project.shownFrom) }) : common.all}>
        <div className="flex flex-1 flex-col justify-between gap-4">
          <ProjectTotals project={project} formatTime={formats.duration} />
          <ProjectDates project={project} />
        </div>
      </Card>
      <Card title={text.about} aside={rename} className="xl:col-span-2 xl:row-span-2">
        <Description project={project} />
        <div className="mt-4 border-t border-line pt-4">
          <Grouping project={project} />
        </div>
        <div className="mt-4 border-t border-line pt-4">
          <ColorPicker project={project} />
        </div>
        <div className="mt-4 border-t border-line pt-3">
          <Switch
            label={text.showOnProfile}
            description={isProfilePrivate ? text.privateProfileHint : text.showOnProfileHint}
            isOn={project.isPublic}
            onChange={isPublic => void saveProject(project.id, { isPublic })}
          />
        </div>
      </Card>
      <Card title={text.deleteTitle}>
        <p className="-mt-2 mb-3 grow text-xs text-muted">{text.deleteHint}</p>
        <Button
          variant="danger"
          icon={Trash2}
          isBusy={isDeleting}
          onClick={() => deleteOpenProject(project)}
          className="self-start"
        >
          {text.deleteTitle}
        </Button>
      </Card>
      <DraftDialog />
    </div>
  )
}

function Description({ project }: { project: Project }): ReactNode {
  const text = useStore($projectsText)
  const [mode, setMode] = useState<'shown' | 'editing' | 'edited'>('shown')
  if (mode === 'editing') return <DescriptionForm project={project} onDone={() => setMode('edited')} />
  return (
    <div className="flex flex-1 flex-wrap items-start justify-between gap-x-6 gap-y-3">
      <p
        className={`min-w-0 flex-1 basis-56 text-sm whitespace-pre-line wrap-anywhere ${project.description ? '' : 'text-muted italic'}`}
      >
        {project.description ?? text.noDescription}
      </p>
      {/* The focus returns to this button when the form closes. */}
      <Button icon={Pencil} autoFocus={mode === 'edited'} onClick={() => setMode('editing')}>
        {text.editDescription}
      </Button>
    </div>
  )
}

function DescriptionForm({ project, onDone }: { project: Project; onDone: () => void }): ReactNode {
  const text = useStore($projectsText)
  const common = useStore($commonText)
  const formats = useStore($formats)
  const isSaving = useStore(savingProject.$isBusy)
  const [{ description }, form] = useVersionedForm(project, saved => ({
    description: saved.description ?? '',
  }))
  const isTooLong = description.length > PROJECT_DESCRIPTION_MAX
  const length = { length: formats.number(description.length), max: formats.number(PROJECT_DESCRIPTION_MAX) }

  async function save(): Promise<void> {
    if (await saveDescription(project.id, form)) onDone()
  }
  return (
    <Form onSubmit={save} className="grid gap-3">
      <Field
        label={text.description}
        hint={text.descriptionLength(length)}
        hintTone={isTooLong ? 'bad' : 'plain'}
      >
        {control => (
          <textarea
            {...control}
            autoFocus
            rows={3}
            className="input"
            value={description}
            onChange={event => form.$form.set({ description: event.target.value })}
          />
        )}
      </Field>
      <ConflictNotice of={form} describe={(_name, newer) => [text.description, newer.description]} />
      <div className="flex justify-end gap-2">
        <Button onClick={onDone}>{common.cancel}</Button>
        <Button type="submit" variant="primary" isBusy={isSaving} disabled={isTooLong}>
          {text.save}
        </Button>
      </div>
    </Form>
  )
}
