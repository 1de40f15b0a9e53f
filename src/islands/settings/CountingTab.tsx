import { useStore } from '@nanostores/react'
import { History } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { $settingsText } from '../../i18n/messages/settings'
import { WEEKDAYS } from '../../shared/choices'
import { DAY_START_HOUR_MAX, IDLE_TIMEOUT_MINUTES } from '../../shared/limits'
import { $canSeparate } from '../../stores/agents/offer'
import { $formats } from '../../stores/core/formats'
import { type Counting, COUNTINGS } from '../../stores/settings/counting'
import { TAB_OF } from '../../stores/settings/fields'
import { $unsavedFields, editSetting } from '../../stores/settings/form'
import { CompareButton } from '../agents/AgentTimeOffer'
import { AliasesCard } from '../aliases/AliasesCard'
import { hourName, weekdayName } from '../ui/clock-labels'
import { TextField } from '../ui/Field'
import { Notice } from '../ui/Notice'
import { SelectField } from '../ui/SelectField'
import { SavedPanel, type TabProps, useHint } from './Panel'
import { ZonePicker } from './ZonePicker'

const DAY_STARTS = Array.from({ length: DAY_START_HOUR_MAX + 1 }, (_, hour) => String(hour))

export function CountingTab({ form }: TabProps): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-6">
      <RulesPanel form={form} />
      <AliasesCard />
    </div>
  )
}

function RulesPanel({ form }: Pick<TabProps, 'form'>): ReactNode {
  const text = useStore($settingsText)
  const formats = useStore($formats)
  const unsaved = useStore($unsavedFields)
  const canSeparate = useStore($canSeparate)
  const timeoutHint = useHint('idleTimeoutMinutes', text.idleTimeoutHint)
  return (
    <SavedPanel tab="counting">
      <fieldset className="grid grid-cols-1 gap-2">
        <legend className="mb-1.5 text-sm font-medium">{text.aiActivity}</legend>
        {COUNTINGS.map(counting => (
          <Choice key={counting} counting={counting} isChosen={counting === form.counting} />
        ))}
        {canSeparate && (
          <div className="mt-1 flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
            <p className="flex-1 basis-56 text-sm text-muted">{text.compareHint}</p>
            <CompareButton />
          </div>
        )}
      </fieldset>
      <ZonePicker value={form.timezone} onChange={value => editSetting('timezone', value)} />
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <SelectField
          label={text.dayStart}
          hint={text.dayStartHint}
          choices={DAY_STARTS}
          labelOf={hour => hourName(formats, Number(hour))}
          value={String(form.dayStartsAtHour)}
          onChange={hour => editSetting('dayStartsAtHour', Number(hour))}
        />
        <SelectField
          label={text.weekStart}
          hint={text.weekStartHint}
          choices={WEEKDAYS}
          labelOf={weekday => weekdayName(formats, WEEKDAYS.indexOf(weekday), 'long')}
          value={form.weekStartsOn}
          onChange={weekday => editSetting('weekStartsOn', weekday)}
        />
      </div>
      <TextField
        label={text.idleTimeout}
        {...timeoutHint}
        type="number"
        min={IDLE_TIMEOUT_MINUTES.min}
        max={IDLE_TIMEOUT_MINUTES.max}
        value={form.idleTimeoutMinutes}
        onChange={value => editSetting('idleTimeoutMinutes', value)}
        className="max-w-28"
      />
      {unsaved.some(name => TAB_OF[name] === 'counting' && name !== 'weekStartsOn') && (
        <Notice tone="info" icon={History}>
          {text.recount}
        </Notice>
      )}
    </SavedPanel>
  )
}

function Choice({ counting, isChosen }: { counting: Counting; isChosen: boolean }): ReactNode {
  const text = useStore($settingsText)
  const id = useId()
  return (
    <label className="grid cursor-pointer grid-cols-[auto_1fr] items-center gap-x-3 gap-y-0.5 rounded-lg border border-line-strong p-3 text-sm has-checked:border-accent-ink has-checked:ring-1 has-checked:ring-accent-ink">
      <input
        type="radio"
        name="counting"
        checked={isChosen}
        onChange={() => editSetting('counting', counting)}
        aria-labelledby={id}
        aria-describedby={`${id}-hint`}
        className="accent-accent"
      />
      <span id={id} className="font-medium">
        {text[counting]}
      </span>
      <span id={`${id}-hint`} className="col-start-2 text-muted">
        {text[`${counting}Hint`]}
      </span>
    </label>
  )
}
