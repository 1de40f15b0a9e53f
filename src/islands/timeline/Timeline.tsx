import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import { dayCommits } from '../../stores/timeline/commits'
import { $day, $timelineView, openDate } from '../../stores/timeline/timeline'
import { $week } from '../../stores/timeline/week'
import { CommitsCard } from '../commits/CommitsCard'
import { Button } from '../ui/Button'
import { Page } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { DayCard } from './DayCard'
import { DayPicker } from './DayPicker'
import { DraftDialog } from './DraftDialog'
import { History } from './History'
import { SelectionCard } from './SelectionCard'
import { Suspects } from './Suspects'
import { WeekCards } from './WeekCards'

export function Timeline(): ReactNode {
  const text = useStore($timelineText)
  const view = useStore($timelineView)
  return (
    <Page title={text.title} intro={text.intro} actions={<DayPicker view={view} />}>
      {view === 'day' ? <Day /> : <Week />}
      <DraftDialog />
    </Page>
  )
}

function Day(): ReactNode {
  const text = useStore($timelineText)
  return (
    <>
      <Suspects />
      <RemoteView
        store={$day}
        failedText={text.loadFailed}
        failedAction={<Button onClick={() => openDate()}>{text.today}</Button>}
      >
        {day => (
          <>
            <DayCard day={day} />
            <SelectionCard day={day} />
            <CommitsCard pages={dayCommits} within="day" />
            <History view="day" />
          </>
        )}
      </RemoteView>
    </>
  )
}

function Week(): ReactNode {
  const text = useStore($timelineText)
  return (
    <RemoteView
      store={$week}
      failedText={text.weekFailed}
      failedAction={<Button onClick={() => openDate()}>{text.today}</Button>}
    >
      {week => (
        <>
          <WeekCards key={week.start} week={week} />
          <History view="week" />
        </>
      )}
    </RemoteView>
  )
}
