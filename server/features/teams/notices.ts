import { APP_ROUTES } from '../../../src/shared/routes'
import type { NoticeKind } from '../../core/notify/notice'
import { TEAM_MESSAGES } from './messages'

type NoticeName =
  | 'teamInvitation'
  | 'teamHandedOver'
  | 'teamRemoval'
  | 'teamProjectAdded'
  | `teamOffer${'ed' | 'Withdrawn' | 'Accepted' | 'Declined'}`

export type TeamFacts = Record<'teamId' | 'name', string>

/** Links to the team if the facts have its id, and otherwise to the list of teams. */
function teamNotice<Facts extends Record<string, string> = TeamFacts>(name: NoticeName): NoticeKind<Facts> {
  return {
    name,
    link: ({ teamId }) => (teamId ? `${APP_ROUTES.teams}/${teamId}` : APP_ROUTES.teams),
    words(facts, locale) {
      const t = TEAM_MESSAGES.in(locale)
      return [t(`${name}Title`), t(name, facts)]
    },
  }
}

/** Anyone can send an invitation, so its notification contains no text from the sender. */
export const TEAM_INVITATION = teamNotice<Record<string, never>>('teamInvitation')
export const TEAM_HANDED_OVER = teamNotice('teamHandedOver')
export const TEAM_REMOVAL = teamNotice<{ name: string }>('teamRemoval')
export const TEAM_PROJECT_ADDED = teamNotice<TeamFacts & { team: string }>('teamProjectAdded')
export const TEAM_OFFERED = teamNotice('teamOffered')
export const TEAM_OFFER_WITHDRAWN = teamNotice('teamOfferWithdrawn')
export const TEAM_OFFER_ACCEPTED = teamNotice('teamOfferAccepted')
export const TEAM_OFFER_DECLINED = teamNotice('teamOfferDeclined')

export const TEAM_NOTICES = [
  TEAM_INVITATION,
  TEAM_HANDED_OVER,
  TEAM_REMOVAL,
  TEAM_PROJECT_ADDED,
  TEAM_OFFERED,
  TEAM_OFFER_WITHDRAWN,
  TEAM_OFFER_ACCEPTED,
  TEAM_OFFER_DECLINED,
]
