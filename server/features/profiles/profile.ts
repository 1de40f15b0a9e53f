import { ACHIEVEMENT_IDS, ACHIEVEMENTS } from '../../../src/shared/achievements'
import {
  MAX_LANGUAGES,
  MAX_PROJECTS,
  type OwnProfile,
  type Profile,
  type ProfileStats,
  type PublicProject,
} from '../../../src/shared/api/profiles'
import { type Day, dayToDate, toInstant } from '../../../src/shared/time'
import type { Subject } from '../../core/accounts/subject'
import { privacyOf } from '../../core/accounts/users'
import type { Db } from '../../platform/db/schema'
import type { Services } from '../../services'
import type { History } from './history'
import { historyOf } from './history-cache'

const HEAT_MAP_DAYS = 365
const LANGUAGES_PER_PROJECT = 3

export async function describeForVisitor(services: Services, subject: Subject): Promise<Profile> {
  const history = subject.user.show_stats ? await historyOf(services, subject.timeline) : null
  return describe(services.db, subject, history)
}

/** The owner sees the statistics regardless of the privacy settings. */
export async function describeForOwner(services: Services, subject: Subject): Promise<OwnProfile> {
  const { user, timeline } = subject
  const history = await historyOf(services, timeline, user.id)
  return {
    ...(await describe(services.db, subject, history)),
    privacy: privacyOf(user),
    progress: ACHIEVEMENT_IDS.filter(id => !history.earnedOn.has(id)).map(id => {
      const { measure, target } = ACHIEVEMENTS[id]
      return { id, value: history.measures[measure], target }
    }),
  }
}

async function describe(db: Db, { user, today }: Subject, history: History | null): Promise<Profile> {
  return {
    username: user.username,
    profilePicture: user.profile_picture,
    createdAt: toInstant(user.created_ms),
    email: user.show_email ? user.email : undefined,
    ...(history && {
      streak: history.streakOn(today),
      stats: toStats(history, today, user.show_agents === 1),
    }),
    projects: await listPublicProjects(db, user.id, history),
  }
}

function toStats(history: History, today: Day, showsAgents: boolean): ProfileStats {
  const { totalMs, activeDays, longestStreak } = history.measures
  return {
    totalDuration: totalMs,
    activeDays,
    longestStreak,
    languages: history.languages(MAX_LANGUAGES),
    daily: history
      .daysUpTo(today, HEAT_MAP_DAYS)
      .map(({ day, duration }) => ({ date: dayToDate(day), duration })),
    achievements: ACHIEVEMENT_IDS.flatMap(id => {
      const day = history.earnedOn.get(id)
      return day === undefined ? [] : { id, earnedOn: dayToDate(day) }
    }),
    agents: showsAgents ? history.agents : undefined,
  }
}

/** Sorted by time, or by name if statistics are hidden, because the order would leak them. */
async function listPublicProjects(db: Db, userId: number, history: History | null): Promise<PublicProject[]> {
  const rows = await db
    .selectFrom('projects')
    .select(['id', 'key', 'name', 'description'])
    .where(where => where.and({ user_id: userId, is_public: 1, merged_into: null }))
    .execute()
  return rows
    .map(row => ({ ...row, time: history?.project(row.id) }))
    .sort((a, b) => (b.time?.duration ?? 0) - (a.time?.duration ?? 0) || (a.key < b.key ? -1 : 1))
    .slice(0, MAX_PROJECTS)
    .map(({ name, description, time }) => ({
      name,
      description,
      duration: time?.duration,
      languages: time?.languages.slice(0, LANGUAGES_PER_PROJECT).map(language => language.name),
    }))
}
