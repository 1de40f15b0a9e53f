import { useStore } from '@nanostores/react'
import { type ReactNode, useId, useLayoutEffect } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $invoicesText } from '../../i18n/messages/invoices'
import type { Customer } from '../../shared/api/customers'
import type { Member } from '../../shared/api/invoice-figures'
import type { Invoice } from '../../shared/api/invoices'
import { INVOICE_GROUPS } from '../../shared/invoice-limits'
import { $labels } from '../../stores/core/labels'
import { valueOf } from '../../stores/core/remote'
import { bookOf } from '../../stores/invoices/book'
import { $chosenProjects, draftForm as form, RATE_FIELD } from '../../stores/invoices/draft-fields'
import {
  $keepsCustomer,
  chooseCustomer,
  discardEdits,
  draftVersions,
  openEditor,
  type Preset,
  saveDraft,
  suggestStart,
  toggleProject,
} from '../../stores/invoices/editor'
import { $lastBilled } from '../../stores/invoices/first-day'
import { invoicePath } from '../../stores/invoices/invoices'
import { $customers, $mayBill } from '../../stores/invoices/parties'
import { $projects } from '../../stores/projects/projects'
import { Button } from '../ui/Button'
import { Card } from '../ui/Card'
import { Form } from '../ui/Form'
import { Page } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { SelectField } from '../ui/SelectField'
import { Switch } from '../ui/Switch'
import { Extras } from './Extras'
import { focusProblem, Input, NumberInput, PartyFields, TermsFields } from './Fields'
import { NewerValues } from './NewerValues'
import { NeedsPlan } from './Parts'

/** What the editor needs to know of a team, to edit one of its drafts. */
export interface EditedTeam {
  name: string
  members: Member[]
  projects: string[]
  presetFor: (customer: Customer) => Preset
}

/** Without a draft, makes a new one. */
export function Editor({ draft, team }: { draft: Invoice | null; team?: EditedTeam }): ReactNode {
  const text = useStore($invoicesText)
  const common = useStore($commonText)
  const isBusy = useStore(form.$isBusy)
  const mayBill = useStore($mayBill)
  const keepsCustomer = useStore($keepsCustomer)
  const lastBilled = valueOf(useStore($lastBilled))
  useLayoutEffect(() => openEditor(draft), [draft])
  useLayoutEffect(suggestStart, [lastBilled])
  return (
    <Page title={draft ? text.editDraft : text.newInvoice} intro={team && text.forTeam({ name: team.name })}>
      <NeedsPlan />
      <Form onSubmit={() => saveDraft(draft, team?.members).then(focusProblem)}>
        <Card title={text.customer}>
          {team ? <SavedCustomers presetFor={team.presetFor} /> : <OwnSavedCustomers />}
          <PartyFields form={form} prefix="customer." />
        </Card>
        <Card title={text.time}>
          <div className="mb-4 grid gap-4 sm:grid-cols-2">
            <Input form={form} name="start" label={text.start} type="date" />
            <Input form={form} name="end" label={text.end} type="date" />
          </div>
          {team ? (
            <ProjectChoice names={team.projects} emptyText={text.noTeamProjects} />
          ) : (
            <RemoteView store={$projects} failedText={text.projectsFailed}>
              {({ projects }) => (
                <ProjectChoice names={projects.map(project => project.name)} emptyText={text.noProjects} />
              )}
            </RemoteView>
          )}
          <Grouping />
        </Card>
        <Card title={text.terms}>
          <div className="grid gap-4">
            <TermsFields form={form} isForTeam={team !== undefined} />
            <Switch
              label={text.keepCustomer}
              isOn={keepsCustomer}
              onChange={isOn => $keepsCustomer.set(isOn)}
            />
          </div>
        </Card>
        {team && <Rates members={team.members} />}
        <Extras />
        <NewerValues of={draftVersions} members={team?.members} />
        <div className="flex justify-end gap-2">
          <a
            href={draft ? invoicePath(draft.id) : bookOf().path}
            className="button button-secondary"
            onClick={discardEdits}
          >
            {common.cancel}
          </a>
          <Button type="submit" variant="primary" isBusy={isBusy} disabled={!mayBill}>
            {draft ? text.saveDraft : text.createDraft}
          </Button>
        </div>
      </Form>
    </Page>
  )
}

function OwnSavedCustomers(): ReactNode {
  const known = valueOf(useStore($projects))?.projects
  // A customer can name a project before its first heartbeat, and a draft cannot.
  const exists = (name: string): boolean => known?.some(project => project.name === name) ?? true
  return <SavedCustomers presetFor={({ projects }) => ({ projects: projects.filter(exists) })} />
}

function SavedCustomers({ presetFor }: Pick<EditedTeam, 'presetFor'>): ReactNode {
  const text = useStore($invoicesText)
  const name = useStore(form.$values)['customer.name'] ?? ''
  const customers = new Map(valueOf(useStore($customers))?.map(customer => [customer.name, customer]))
  if (customers.size === 0) return null
  return (
    <div className="mb-4 border-b border-line pb-4">
      <SelectField
        label={text.savedCustomer}
        choices={['', ...customers.keys()]}
        labelOf={choice => choice || text.choose}
        value={customers.has(name) ? name : ''}
        onChange={choice => {
          const customer = customers.get(choice)
          if (customer) chooseCustomer(customer, presetFor(customer))
        }}
      />
    </div>
  )
}

function ProjectChoice({ names, emptyText }: { names: string[]; emptyText: string }): ReactNode {
  const text = useStore($invoicesText)
  const labels = useStore($labels)
  const chosen = useStore($chosenProjects)
  const problem = useStore(form.$problems).projects
  const problemId = useId()
  // A draft may name a project that no longer exists. It is listed so that it can be unticked.
  const choices = [...new Set([...names, ...chosen])].sort((a, b) => a.localeCompare(b))
  return (
    <fieldset
      className="min-w-0 text-sm"
      tabIndex={-1}
      aria-invalid={problem !== undefined}
      aria-describedby={problemId}
    >
      <legend className="mb-1.5 font-medium">{text.projects}</legend>
      {choices.length === 0 && <p className="text-muted">{emptyText}</p>}
      <div className="flex max-h-64 flex-wrap gap-2 overflow-y-auto">
        {choices.map(name => (
          <label
            key={name}
            className="flex min-h-10 cursor-pointer items-center gap-2 rounded-lg border border-line-strong px-3 wrap-anywhere has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-accent"
              checked={chosen.includes(name)}
              onChange={() => toggleProject(name)}
            />
            {labels.name(name)}
          </label>
        ))}
      </div>
      <p id={problemId} aria-live="polite" className="mt-1.5 text-xs text-bad empty:m-0">
        {problem}
      </p>
    </fieldset>
  )
}

function Grouping(): ReactNode {
  const text = useStore($invoicesText)
  const value = useStore(form.$values).groupBy === 'ticket' ? 'ticket' : 'project'
  return (
    <div className="mt-4">
      <SelectField
        label={text.groupBy}
        hint={value === 'ticket' ? text.byTicketHint : undefined}
        choices={INVOICE_GROUPS}
        labelOf={group => (group === 'ticket' ? text.byTicket : text.byProject)}
        value={value}
        onChange={groupBy => form.edit({ groupBy })}
      />
    </div>
  )
}

function Rates({ members }: { members: Member[] }): ReactNode {
  const text = useStore($invoicesText)
  const { currency = '', hourlyRate } = useStore(form.$values)
  return (
    <Card title={`${text.memberRates} (${currency})`}>
      <div className="grid gap-4 wrap-anywhere sm:grid-cols-2 lg:grid-cols-3">
        {members.map(({ id, username }) => (
          <NumberInput
            key={id}
            form={form}
            name={RATE_FIELD + id}
            label={username}
            placeholder={hourlyRate}
          />
        ))}
      </div>
    </Card>
  )
}
