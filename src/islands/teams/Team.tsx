import { useStore } from '@nanostores/react'
import { ChartColumn, Columns2, Download, Eye, ReceiptText, Table2, Users } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $reportsText } from '../../i18n/messages/reports'
import { $teamsText } from '../../i18n/messages/teams'
import type { Sharing, Team as TeamDetails, TeamStats } from '../../shared/api/teams'
import { APP_ROUTES } from '../../shared/routes'
import { valueOf } from '../../stores/core/remote'
import { setSearch } from '../../stores/core/router'
import { $teamProjects } from '../../stores/teams/projects'
import { downloadTeamReport } from '../../stores/teams/report'
import { saveDraft, savingSharing } from '../../stores/teams/sharing'
import {
  $isDownloadingTeam,
  $team,
  $teamId,
  $teamStats,
  $teamTab,
  downloadTeamCsv,
  TEAM_TABS,
} from '../../stores/teams/team'
import { Button } from '../ui/Button'
import { Modal } from '../ui/Dialog'
import { Loading } from '../ui/Loading'
import { Page } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { Tabs } from '../ui/Tabs'
import { Compare } from './Compare'
import { Gone } from './Gone'
import { HandoverNotice } from './HandoverNotice'
import { Members } from './Members'
import { Overview } from './Overview'
import { SharingEditor } from './SharingEditor'
import { SpanBar } from './SpanBar'
import { TeamReport } from './TeamReport'

const TAB_ICONS = { overview: <ChartColumn />, report: <Table2 />, compare: <Columns2 />, members: <Users /> }

export function Team(): ReactNode {
  const text = useStore($teamsText)
  const id = useStore($teamId)
  const state = useStore($team)
  if (state.status === 'ready' && state.isRefreshing && state.value?.id !== id) return <Loading />
  return (
    <RemoteView store={$team} failedText={text.teamFailed}>
      {team => (team ? <TeamPage team={team} /> : <Gone title={text.teamGone} hint={text.teamGoneHint} />)}
    </RemoteView>
  )
}

function TeamPage({ team }: { team: TeamDetails }): ReactNode {
  const text = useStore($teamsText)
  const reports = useStore($reportsText)
  const tab = useStore($teamTab)
  const isDownloading = useStore($isDownloadingTeam)
  const [isSharing, setSharing] = useState(false)
  const actions = (
    <>
      {team.isOwner && (
        <a href={APP_ROUTES.teamInvoices.replace(':id', team.id)} className="button button-secondary">
          <ReceiptText />
          <span className="max-sm:sr-only">{text.invoices}</span>
        </a>
      )}
      <Button
        icon={Download}
        isBusy={isDownloading}
        onClick={() => void (tab === 'report' ? downloadTeamReport() : downloadTeamCsv())}
      >
        <span className="max-sm:sr-only">{reports.download}</span>
      </Button>
      <Button variant="primary" icon={Eye} aria-haspopup="dialog" onClick={() => setSharing(true)}>
        {text.whatYouShare}
      </Button>
    </>
  )
  return (
    <Page
      title={team.name}
      intro={`${text.size(team.size)} · ${text.ownedBy({ owner: team.owner })}`}
      actions={actions}
    >
      {team.handover && <HandoverNotice team={team} offer={team.handover} />}
      <Tabs
        label={team.name}
        tabs={TEAM_TABS}
        labelOf={each => (
          <>
            {TAB_ICONS[each]}
            {text[each]}
          </>
        )}
        value={tab}
        onChange={chosen => setSearch({ tab: chosen })}
      >
        {tab === 'overview' && (
          <Figures>
            {stats => <Overview team={team} stats={stats} onChoose={() => setSharing(true)} />}
          </Figures>
        )}
        {tab === 'report' && <TeamReport />}
        {tab === 'compare' && <Figures>{stats => <Compare stats={stats} />}</Figures>}
        {tab === 'members' && <Members team={team} />}
      </Tabs>
      {isSharing && <SharingDialog sharing={team.sharing} onClose={() => setSharing(false)} />}
    </Page>
  )
}

function Figures({ children }: { children: (stats: TeamStats) => ReactNode }): ReactNode {
  const text = useStore($teamsText)
  const state = useStore($teamStats)
  const range = state.status === 'ready' ? state.value?.range : undefined
  const isBehind = state.status === 'ready' && state.isRefreshing
  return (
    <div className="flex flex-col gap-4">
      <SpanBar range={range} onRefresh={$teamStats.refresh} />
      <RemoteView store={$teamStats} failedText={text.statsFailed}>
        {stats => (
          <div className={`flex flex-col gap-4 transition-opacity ${isBehind ? 'opacity-60 delay-700' : ''}`}>
            {stats ? children(stats) : <Loading />}
          </div>
        )}
      </RemoteView>
    </div>
  )
}

function SharingDialog({ sharing, onClose }: { sharing: Sharing; onClose: () => void }): ReactNode {
  const text = useStore($teamsText)
  const common = useStore($commonText)
  const questions = valueOf(useStore($teamProjects))
  const isBusy = useStore(savingSharing.$isBusy)
  return (
    <Modal
      onClose={onClose}
      aria-label={text.whatYouShare}
      className="m-auto w-[calc(100%-2rem)] max-w-5xl scroll-pb-20 rounded-2xl border"
    >
      <div className="p-4 sm:p-5">
        <h2 className="mb-4 text-lg font-semibold">{text.whatYouShare}</h2>
        <SharingEditor initial={sharing} questions={questions} />
      </div>
      <div className="sticky bottom-0 z-10 flex justify-end gap-2 border-t border-line bg-surface px-5 py-3">
        <Button onClick={onClose}>{common.cancel}</Button>
        <Button
          variant="primary"
          isBusy={isBusy}
          onClick={() => void saveDraft().then(isSaved => isSaved && onClose())}
        >
          {text.save}
        </Button>
      </div>
    </Modal>
  )
}
