import { CORRECTION_SECTIONS } from '../corrections/export'
import { GOAL_SECTIONS } from '../goals/export'
import { INVOICE_SECTIONS } from '../invoices/export'
import { PLAN_SECTIONS } from '../plans/export'
import { TEAM_SECTIONS } from '../teams/export'
import { API_KEYS, NOTIFICATIONS, SETTINGS } from './account'
import type { Section } from './format'
import { HEARTBEATS, MARKERS } from './heartbeats'
import { POSTS } from './posts'
import { PROJECTS } from './projects'

/** All that a user owns, in the order in which it is written and restored. */
export const SECTIONS: Section[] = [
  SETTINGS,
  ...PLAN_SECTIONS,
  PROJECTS,
  ...CORRECTION_SECTIONS,
  ...GOAL_SECTIONS,
  ...TEAM_SECTIONS,
  ...INVOICE_SECTIONS,
  POSTS,
  NOTIFICATIONS,
  API_KEYS,
  HEARTBEATS,
  MARKERS,
]
