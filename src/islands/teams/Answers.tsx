import { useStore } from '@nanostores/react'
import { Plus } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { $teamProjectsText } from '../../i18n/messages/team-projects'
import type { ProjectChoice, ProjectQuestion } from '../../shared/api/teams'
import { LINKED_PROJECTS_MAX } from '../../shared/team-limits'
import { $labels } from '../../stores/core/labels'
import { valueOf } from '../../stores/core/remote'
import { $draft, $shareableProjects, draftAnswer, dropOtherAnswers } from '../../stores/teams/sharing'
import { Button } from '../ui/Button'
import { Select } from '../ui/SelectField'

/** The two choices that are not projects. No project has such an id. */
const [UNANSWERED, NONE] = ['', ' ']

/** Asks which of the user's projects each of the team's is. Nothing is chosen for the user. */
export function Answers({
  questions,
  search,
}: {
  questions: ProjectQuestion[]
  search: ReactNode
}): ReactNode {
  const text = useStore($teamProjectsText)
  useEffect(() => dropOtherAnswers(questions), [questions])
  if (questions.length === 0) return null
  return (
    <fieldset className="min-w-0">
      <legend className="text-sm font-medium">{text.title}</legend>
      <p className="mt-0.5 mb-2 text-xs text-muted">{text.consent}</p>
      <div className="grid grid-cols-1 gap-3 rounded-lg border border-line p-3">
        {search}
        {questions.map(question => (
          <Answer key={question.id} question={question} />
        ))}
      </div>
    </fieldset>
  )
}

function Answer({ question }: { question: ProjectQuestion }): ReactNode {
  const { id, name, suggestion } = question
  const text = useStore($teamProjectsText)
  const labels = useStore($labels)
  const { answers } = useStore($draft)
  const found = valueOf(useStore($shareableProjects))?.projects ?? []
  const [isAdding, setAdding] = useState(false)
  const lists = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (isAdding) lists.current?.querySelector<HTMLElement>(':scope > :last-child select')?.focus()
  }, [isAdding])

  const chosen = answers.find(answer => answer.id === id)?.projects
  const taken = new Set(answers.flatMap(answer => answer.projects.map(project => project.id)))
  const known = new Map(
    [...(suggestion ? [suggestion] : []), ...(chosen ?? []), ...found].map(each => [each.id, each]),
  )
  const values = chosen?.length ? chosen.map(project => project.id) : [chosen ? NONE : UNANSWERED]
  const canAdd = !isAdding && chosen !== undefined && chosen.length > 0 && chosen.length < LINKED_PROJECTS_MAX

  function choose(index: number, value: string): void {
    const projects: (ProjectChoice | undefined)[] = [...(chosen ?? [])]
    projects[index] = known.get(value)
    draftAnswer(
      question,
      projects.filter(project => project !== undefined),
    )
    setAdding(false)
  }

  function labelOf(value: string): string {
    const project = known.get(value)
    if (project) return labels.name(project.name)
    return value === NONE ? text.noneOfMine : text.notAnswered
  }

  return (
    <div className="grid grid-cols-1 gap-1.5">
      <p className="text-sm font-medium wrap-anywhere">{name}</p>
      <div ref={lists} className="grid grid-cols-1 gap-1.5">
        {[...values, ...(isAdding ? [UNANSWERED] : [])].map((value, index) => (
          <Select
            key={index}
            aria-label={index === 0 ? text.whichIs({ name }) : text.whichElseIs({ name })}
            choices={[
              ...(value === UNANSWERED ? [UNANSWERED] : []),
              NONE,
              ...[...known.keys()].filter(each => each === value || !taken.has(each)),
            ]}
            labelOf={each =>
              each === NONE && values.length + Number(isAdding) > 1 ? text.noFurther : labelOf(each)
            }
            value={value}
            onChange={each => choose(index, each)}
          />
        ))}
      </div>
      {canAdd && (
        <Button
          variant="ghost"
          icon={Plus}
          className="min-h-8 justify-self-start py-1"
          onClick={() => setAdding(true)}
        >
          {text.addAnother}
        </Button>
      )}
    </div>
  )
}
