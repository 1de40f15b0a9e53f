import { useStore } from '@nanostores/react'
import { FolderGit2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import { $projectsText } from '../../i18n/messages/projects'
import type { Stats } from '../../shared/api/stats'
import { $projectColors } from '../../stores/core/project-colors'
import { valueOf } from '../../stores/core/remote'
import { $allowance } from '../../stores/plans/subscription'
import {
  $formatLanguageTime,
  $formatTime,
  $timeFormat,
  chooseTimeFormat,
  TIME_FORMATS,
} from '../../stores/projects/choices'
import { $isVsCodeOnly, $periodStats, $projects, $projectSpan } from '../../stores/projects/projects'
import { SetupSummary } from '../heartbeats/SetupSummary'
import { HistoryNotice } from '../plans/HistoryNotice'
import { PeriodPicker } from '../ranges/PeriodPicker'
import { RangeCaption } from '../ranges/RangeCaption'
import { BreakdownList } from '../ui/BreakdownList'
import { Card } from '../ui/Card'
import { languageColor } from '../ui/colors'
import { Page } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { Segmented } from '../ui/Segmented'
import { SignInLink } from '../ui/SignInGuard'
import { DebugPanel } from './DebugPanel'
import { DeleteDialog } from './DeleteDialog'
import { Distribution } from './Distribution'
import { ProjectGrid } from './ProjectGrid'
import { ProjectLiveBanner } from './ProjectLiveBanner'
import { StatusPanels } from './StatusPanels'
import { SummaryCards } from './SummaryCards'

export function Projects(): ReactNode {
  const text = useStore($projectsText)
  const span = useStore($projectSpan)
  const colorOf = useStore($projectColors)
  const formatTime = useStore($formatTime)
  const isLimited = useStore($allowance)?.customRanges === false
  const isEmpty = valueOf(useStore($projects))?.projects.length === 0
  // Listening here starts this fetch together with that of the list.
  const stats = valueOf(useStore($periodStats))
  const isVsCodeOnly = useStore($isVsCodeOnly)
  const periods = !isEmpty && <PeriodPicker chosen={span} shownRange={stats?.range} isLimited={isLimited} />

  return (
    <Page title={isVsCodeOnly ? text.title : text.titleOfAll} intro={text.intro} actions={periods}>
      <RemoteView
        store={$projects}
        loadingText={text.loading}
        failedText={text.loadFailed}
        failedAction={<SignInLink />}
      >
        {() => (
          <>
            {stats?.liveSession && (
              <ProjectLiveBanner live={stats.liveSession} colorOf={colorOf} formatTime={formatTime} />
            )}
            {isEmpty ? (
              <SetupSummary icon={FolderGit2} title={text.empty} />
            ) : (
              <>
                <RemoteView store={$periodStats} failedText={text.statsFailed}>
                  {value => <PeriodFigures stats={value} />}
                </RemoteView>
                <ProjectGrid />
              </>
            )}
            {stats && <StatusPanels stats={stats} />}
            <DebugPanel />
          </>
        )}
      </RemoteView>
      <DeleteDialog />
    </Page>
  )
}

function PeriodFigures({ stats }: { stats: Stats }): ReactNode {
  const text = useStore($projectsText)
  const dashboard = useStore($dashboardText)
  const timeFormat = useStore($timeFormat)
  const formatTime = useStore($formatTime)
  const formatLanguageTime = useStore($formatLanguageTime)
  return (
    <>
      <HistoryNotice shownFrom={stats.shownFrom} />
      <SummaryCards stats={stats} timeLabel={text.totalTime} formatTime={formatTime} />
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <RangeCaption shown={stats} />
        <Segmented
          label={text.timeFormat}
          choices={TIME_FORMATS}
          labelOf={choice => text[choice]}
          value={timeFormat}
          onChange={chooseTimeFormat}
        />
      </div>
      <Distribution />
      <div className="grid gap-4 md:grid-cols-2">
        <Card title={dashboard.topLanguages}>
          <BreakdownList
            formatTime={formatLanguageTime}
            breakdown={stats.languageStats}
            unlisted={stats.rest?.language}
            naming="language"
            colorOf={languageColor}
            emptyText={dashboard.quiet}
          />
        </Card>
        <Card title={text.topFolders}>
          <BreakdownList
            formatTime={formatTime}
            breakdown={stats.folderStats}
            unlisted={stats.rest?.folder}
            naming="folder"
            emptyText={dashboard.quiet}
          />
        </Card>
      </div>
    </>
  )
}
