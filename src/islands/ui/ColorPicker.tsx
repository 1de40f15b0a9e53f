import { useStore } from '@nanostores/react'
import { Pipette } from 'lucide-react'
import type { ReactNode } from 'react'
import { $colorText } from '../../i18n/messages/colors'
import type { Project } from '../../shared/api/projects'
import { PALETTE, PROJECT_COLORS } from '../../shared/project-colors'
import { chooseProjectColor } from '../../stores/core/choose-color'
import { $projectColors } from '../../stores/core/project-colors'
import { Button } from './Button'

const NAMES = Object.keys(PROJECT_COLORS) as (keyof typeof PROJECT_COLORS)[]
const SWATCH = 'size-7 shrink-0 cursor-pointer rounded-full ring-ink ring-offset-2 ring-offset-surface'

/** Changes a project's colour, and saves it at once. */
export function ColorPicker({
  project,
}: {
  project: Pick<Project, 'id' | 'name' | 'color' | 'isColorChosen'>
}): ReactNode {
  const text = useStore($colorText)
  const color = useStore($projectColors)(project.name)
  const choose = (chosen: string | null): void => void chooseProjectColor(project.id, chosen)
  const isCustom = project.isColorChosen && !PALETTE.includes(color)

  /** React's `onChange` would fire at every step of a drag. The element's own event comes once. */
  function watchInput(input: HTMLInputElement): () => void {
    const save = (): void => choose(input.value)
    input.addEventListener('change', save)
    return () => input.removeEventListener('change', save)
  }

  return (
    <fieldset>
      <legend className="mb-2 text-sm font-medium">{text.color}</legend>
      <div className="flex flex-wrap items-center gap-2.5">
        {NAMES.map(name => (
          <button
            key={name}
            type="button"
            aria-label={text[name]}
            title={text[name]}
            aria-pressed={PROJECT_COLORS[name] === color}
            onClick={() => choose(PROJECT_COLORS[name])}
            className={`${SWATCH} outline-offset-5 aria-pressed:ring-2`}
            style={{ background: PROJECT_COLORS[name] }}
          />
        ))}
        <label
          title={text.custom}
          className={`${SWATCH} relative grid place-content-center border border-line-strong outline-offset-5 outline-accent-ink has-focus-visible:outline-2 ${isCustom ? 'ring-2' : ''}`}
          style={isCustom ? { background: color } : undefined}
        >
          {!isCustom && <Pipette className="text-muted" />}
          <input
            ref={watchInput}
            type="color"
            aria-label={text.custom}
            defaultValue={project.color}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
        </label>
        <Button
          variant="ghost"
          aria-pressed={!project.isColorChosen}
          className="min-h-8 py-1 aria-pressed:bg-raised aria-pressed:text-ink"
          onClick={() => project.isColorChosen && choose(null)}
        >
          {text.automatic}
        </Button>
      </div>
    </fieldset>
  )
}
