import type { ReactNode } from 'react'
import type { Today } from '../../shared/api/dashboard'
import type { ColorOf } from '../ui/colors'
import { LiveBanner } from './LiveBanner'
import { TodayCard } from './TodayCard'
import { WeekCard } from './WeekCard'

export interface TodayProps {
  today: Today
  colorOf: ColorOf
}

/** The top of the dashboard. It fetches nothing, so the landing page can draw it too. */
export function TodayRow({ today, colorOf }: TodayProps): ReactNode {
  return (
    <div className="@container flex flex-col gap-4">
      {today.liveSession && <LiveBanner live={today.liveSession} colorOf={colorOf} />}
      <div className="grid grid-cols-1 gap-4 @4xl:grid-cols-[minmax(0,8fr)_minmax(0,5fr)]">
        <TodayCard today={today} colorOf={colorOf} />
        <WeekCard today={today} colorOf={colorOf} />
      </div>
    </div>
  )
}
