import { HOUR_MS } from '../../../src/shared/time'
import { readRoutes } from '../../core/stats/read-routes'
import type { Feature } from '../../feature'
import { announceToTeammates } from './access'
import { TEAMS } from './export'
import { handoverRoutes } from './handover-routes'
import { invitationRoutes } from './invitation-routes'
import { deleteOldInvitations } from './invitations'
import { announceDeparture, leaveAllTeams } from './leave-all'
import { TEAM_NOTICES } from './notices'
import { projectRoutes } from './project-routes'
import { TEAM_PROJECTS } from './reads'
import { sharingRoutes } from './sharing-routes'
import { shareRenamed, unlinkErased } from './stored-projects'
import { teamRoutes } from './team-routes'
import { timeRoutes } from './time-routes'

export const teams: Feature = {
  routes: {
    signedIn: [
      teamRoutes,
      projectRoutes,
      sharingRoutes,
      invitationRoutes,
      handoverRoutes,
      timeRoutes,
      readRoutes([TEAM_PROJECTS]),
    ],
  },
  jobs: [{ name: 'forget old team invitations', everyMs: HOUR_MS, run: deleteOldInvitations }],
  notices: TEAM_NOTICES,
  exportSections: [TEAMS],
  onProjectRenamed: shareRenamed,
  onProjectErased: unlinkErased,
  afterHistoryChanged: announceToTeammates,

  async onAccountClosed(tx, userId) {
    const departure = await leaveAllTeams(tx, userId)
    return services => announceDeparture(services, departure)
  },
}
