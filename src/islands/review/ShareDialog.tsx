import { useStore } from '@nanostores/react'
import { Download, Link } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import type { Review } from '../../shared/api/review'
import { REVIEW_PROJECTS_MAX } from '../../shared/review-limits'
import { download } from '../../stores/core/download'
import { showError } from '../../stores/core/feedback'
import { $theme, $weekStart } from '../../stores/core/preferences'
import { $isPrivateServer } from '../../stores/core/server-info'
import {
  $choices,
  $chosenReview,
  $newLink,
  createLink,
  creatingLink,
  pickProject,
  showAgents,
} from '../../stores/review/sharing'
import { $reviewWords } from '../../stores/review/words'
import { Button } from '../ui/Button'
import { CopyBox } from '../ui/CopyBox'
import { Dialog } from '../ui/Dialog'
import { Name } from '../ui/Name'
import { Segmented } from '../ui/Segmented'
import { Switch } from '../ui/Switch'
import { type Look, LOOKS } from './picture/brush'
import { drawPicture, loadFonts, type Subject } from './picture/picture'

const FILE_PIXELS = 2160
/** Browsers shrink a canvas roughly, so the preview is drawn near the size that it is shown at. */
const PREVIEW_PIXELS = 620

export function ShareDialog({ review, onClose }: { review: Review; onClose: () => void }): ReactNode {
  const words = useStore($reviewWords)
  const { text } = words
  const [chosen, { showsAgents }, weekStart] = [
    useStore($chosenReview),
    useStore($choices),
    useStore($weekStart),
  ]
  const [look, setLook] = useState(currentLook)
  const subject = useMemo(
    () => chosen && { review: chosen, words, look, weekStart },
    [chosen, words, look, weekStart],
  )

  return (
    <Dialog title={text.shareTitle({ year: String(review.year) })} onClose={onClose} isWide>
      <div className="grid items-start gap-5 sm:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-4">
          {review.projects.length > 0 && <ProjectPicker projects={review.projects} />}
          {review.agents && <Switch label={text.showAgents} isOn={showsAgents} onChange={showAgents} />}
          <div className="flex flex-wrap items-center justify-between gap-2">
            <Segmented
              label={text.look}
              choices={LOOKS}
              labelOf={each => text[each]}
              value={look}
              onChange={setLook}
            />
            <Button variant="primary" icon={Download} onClick={() => subject && void savePicture(subject)}>
              {text.save}
            </Button>
          </div>
          <NewLink />
        </div>
        {subject && <Preview subject={subject} />}
      </div>
    </Dialog>
  )
}

async function savePicture(subject: Subject): Promise<void> {
  await loadFonts(subject)
  const canvas = document.createElement('canvas')
  drawPicture(canvas, subject, FILE_PIXELS)
  canvas.toBlob(png =>
    png
      ? download(`stint-${subject.review.year}.png`, png.type, png)
      : showError(subject.words.text.saveFailed),
  )
}

function Preview({ subject }: { subject: Subject }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  useEffect(() => {
    let isCurrent = true
    void loadFonts(subject).then(() => {
      if (isCurrent && canvas.current) drawPicture(canvas.current, subject, PREVIEW_PIXELS)
    })
    return () => {
      isCurrent = false
    }
  }, [subject])
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={subject.words.text.preview}
      className="w-full rounded-xl border border-line"
    />
  )
}

function currentLook(): Look {
  const theme = $theme.get()
  if (theme !== 'system') return theme
  return matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'
}

function ProjectPicker({ projects }: Pick<Review, 'projects'>): ReactNode {
  const { text, labels, total } = useStore($reviewWords)
  const picked = useStore($chosenReview)?.projects.map(project => project.id) ?? []
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">
        {text.pickLegend({ limit: String(REVIEW_PROJECTS_MAX) })}
      </legend>
      <div className="max-h-44 overflow-y-auto rounded-lg border border-line px-3 py-1">
        {projects.map(({ id, name, duration }) => (
          <label key={id} className="flex min-h-8 items-center gap-2.5 text-sm has-enabled:cursor-pointer">
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-accent"
              checked={picked.includes(id)}
              disabled={!picked.includes(id) && picked.length >= REVIEW_PROJECTS_MAX}
              onChange={event => pickProject(id, event.target.checked)}
            />
            <Name>{labels.name(name)}</Name>
            <span className="ml-auto whitespace-nowrap text-muted tabular-nums">{total(duration)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  )
}

function NewLink(): ReactNode {
  const { text } = useStore($reviewWords)
  const [link, isBusy, isPrivate] = [
    useStore($newLink),
    useStore(creatingLink.$isBusy),
    useStore($isPrivateServer),
  ]
  return (
    <div className="flex flex-col gap-3 border-t border-line pt-4">
      <p className="text-xs text-muted">
        {text.linkHint} {isPrivate && text.privateHint}
      </p>
      <Button icon={Link} isBusy={isBusy} onClick={() => void createLink()}>
        {text.createLink}
      </Button>
      <div aria-live="polite">
        {link && <CopyBox label={text.linkTo({ year: String(link.year) })} value={link.url} />}
      </div>
    </div>
  )
}
