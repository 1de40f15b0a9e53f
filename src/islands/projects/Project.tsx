import { useStore } from '@nanostores/react'
import { ArrowLeft, FolderSearch } from 'lucide-react'
import type { CSSProperties, ReactNode } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import { $projectsText } from '../../i18n/messages/projects'
import { APP_ROUTES } from '../../shared/routes'
import { $labels } from '../../stores/core/labels'
import { $projectColors } from '../../stores/core/project-colors'
import { $allowance } from '../../stores/plans/subscription'
import { projectCommits } from '../../stores/projects/commits'
import { $openProject, $projectId, type OpenProject } from '../../stores/projects/project'
import { $projectSpan } from '../../stores/projects/projects'
import { CommitsCard } from '../commits/CommitsCard'
import { HistoryNotice } from '../plans/HistoryNotice'
import { PeriodPicker } from '../ranges/PeriodPicker'
import { RangeCaption } from '../ranges/RangeCaption'
import { DailyChart } from '../stats/DailyChart'
import { RecentSessions } from '../stats/RecentSessions'
import { BreakdownList } from '../ui/BreakdownList'
import { Card } from '../ui/Card'
import { ColorDot } from '../ui/ColorDot'
import { languageColor } from '../ui/colors'
import { EmptyState } from '../ui/EmptyState'
import { Loading } from '../ui/Loading'
import { Page, TabTitle } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { useShowMore } from '../ui/use-show-more'
import { About } from './About'
import { DeleteDialog } from './DeleteDialog'
import { FileTable } from './FileTable'
import { ProjectAgents } from './ProjectAgents'
import { ProjectLiveBanner } from './ProjectLiveBanner'
import { ProjectTickets } from './ProjectTickets'
import { SummaryCards } from './SummaryCards'

export function Project(): ReactNode {
  const text = useStore($projectsText)
  const id = useStore($projectId)
  const state = useStore($openProject)
  // While it fetches, the store still holds the previous project.
  if (state.status === 'ready' && state.isRefreshing && state.value?.project.id !== id)
    return <Loading text={text.projectLoading} />

  return (
    <div className="mx-auto flex w-full max-w-6xl flex-col gap-3">
      <a
        href={APP_ROUTES.projects}
        data-returns
        className="flex items-center gap-1.5 self-start rounded-sm text-sm font-medium text-muted hover:text-ink"
      >
        <ArrowLeft />
        {text.allProjects}
      </a>
      <RemoteView store={$openProject} loadingText={text.projectLoading} failedText={text.projectFailed}>
        {open =>
          open ? (
            <ProjectPage open={open} />
          ) : (
            <EmptyState icon={FolderSearch} title={text.notFound} text={text.notFoundHint} headingLevel={1}>
              <TabTitle title={text.notFound} />
            </EmptyState>
          )
        }
      </RemoteView>
      <DeleteDialog />
    </div>
  )
}

function ProjectPage({ open }: { open: OpenProject }): ReactNode {
  const text = useStore($projectsText)
  const dashboard = useStore($dashboardText)
  const span = useStore($projectSpan)
  const isLimited = useStore($allowance)?.customRanges === false
  const { project, liveSession, codingStats } = open
  const sessions = useShowMore(codingStats.length, 5)
  const labels = useStore($labels)
  const colorOf = useStore($projectColors)
  const color = colorOf(project.name)
  const tint = { '--chart-color': color } as CSSProperties
  const periods = <PeriodPicker chosen={span} shownRange={open.range} isLimited={isLimited} />

  return (
    <Page title={labels.name(project.name)} mark={<ColorDot color={color} />} actions={periods}>
      {liveSession?.project === project.name && <ProjectLiveBanner live={liveSession} colorOf={colorOf} />}
      <HistoryNotice shownFrom={project.shownFrom ?? open.shownFrom} />
      <RangeCaption shown={open} />
      <SummaryCards stats={open} timeLabel={text.codingTime} />
      <div className="chart-tinted" style={tint}>
        <DailyChart daily={open.daily} />
      </div>
      <div className="grid auto-cols-fr grid-cols-1 gap-4 empty:hidden xl:grid-flow-col">
        <ProjectTickets />
        <CommitsCard pages={projectCommits} within="project" />
      </div>
      {project.stats.agentDuration > 0 && <ProjectAgents name={project.name} />}
      <RecentSessions sessions={codingStats} limit={sessions.limit} note={text.sessionsNote}>
        {sessions.button}
      </RecentSessions>
      <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
        <Card title={text.branches}>
          <BreakdownList breakdown={open.branchStats} isExpandable emptyText={dashboard.quiet} />
        </Card>
        <Card title={dashboard.topLanguages}>
          <BreakdownList
            breakdown={open.languageStats}
            isExpandable
            naming="language"
            colorOf={languageColor}
            emptyText={dashboard.quiet}
          />
        </Card>
      </div>
      <div className="chart-tinted" style={tint}>
        <FileTable files={open.files} />
      </div>
      <About project={project} />
    </Page>
  )
}
