import { useStore } from '@nanostores/react'
import { CalendarDays, FolderGit2, type LucideIcon, Settings, Ticket, UserRound, Users } from 'lucide-react'
import { useMemo } from 'react'
import { $locale } from '../../i18n/locale'
import { $commonText } from '../../i18n/messages/common'
import { $settingsText } from '../../i18n/messages/settings'
import { $shellText } from '../../i18n/messages/shell'
import { APP_ROUTES } from '../../shared/routes'
import { dateToDay, dayToDate } from '../../shared/time'
import { dayPath, weekPath } from '../../shared/timeline-path'
import { todayIn } from '../../shared/timezone'
import { $formats } from '../../stores/core/formats'
import { $calendar } from '../../stores/core/preferences'
import { SETTINGS_TABS } from '../../stores/settings/tab'
import { $foundPlaces, $wanted, type Place } from '../../stores/shell/palette'
import { bestFirst, findDates, matches } from '../../stores/shell/search'
import { useNavigation } from './use-navigation'

export interface ListedPlace extends Place {
  icon: LucideIcon
}

const ICONS = { screen: Settings, project: FolderGit2, team: Users, ticket: Ticket, date: CalendarDays }
const FULL_DATE: Intl.DateTimeFormatOptions = { dateStyle: 'full' }

/** The palette's search results, best first. */
export function usePlaces(): ListedPlace[] {
  const wanted = useStore($wanted)
  const screens = useScreens(wanted)
  const found = [...useStore($foundPlaces), ...useDates(wanted)]
  return bestFirst([...screens, ...found.map(place => ({ ...place, icon: ICONS[place.kind] }))], wanted)
}

function useScreens(wanted: string): ListedPlace[] {
  const shell = useStore($shellText)
  const settings = useStore($settingsText)
  const tabs = SETTINGS_TABS.map(tab => ({
    label: `${settings[tab]} · ${shell.settings}`,
    href: `${APP_ROUTES.settings}?tab=${tab}`,
    icon: Settings,
  }))
  return [
    ...useNavigation().map(({ text, href, icon }) => ({ label: shell[text], href, icon })),
    { label: shell.profile, href: APP_ROUTES.ownProfile, icon: UserRound },
    ...(wanted ? tabs : []),
  ]
    .filter(({ label }) => matches(label, wanted))
    .map(screen => ({ ...screen, kind: 'screen' }))
}

function useDates(wanted: string): Place[] {
  const common = useStore($commonText)
  const formats = useStore($formats)
  const isMonthFirst = useStore($locale) === 'en'
  const today = todayIn(useStore($calendar))
  return useMemo(() => {
    const nameOf = (date: string, daysAgo: number): string =>
      `${[common.today, common.yesterday][daysAgo] ?? ''} ${formats.day(date, FULL_DATE)}`
    const days = findDates(wanted, { today, isMonthFirst, nameOf }).map(date => ({
      label: formats.day(date, FULL_DATE),
      href: dayPath(date),
    }))
    const weeks = [common.thisWeek, common.lastWeek]
      .map((label, weeksAgo) => ({ label, href: weekPath(dayToDate(dateToDay(today) - 7 * weeksAgo)) }))
      .filter(({ label }) => wanted && matches(label, wanted))
    return [...days, ...weeks].map(place => ({ ...place, kind: 'date' }))
  }, [wanted, today, isMonthFirst, common, formats])
}
