import { API_KEYS, NOTIFICATIONS, SETTINGS } from './account'
import type { Section } from './format'
import { HEARTBEATS, MARKERS } from './heartbeats'
import { POSTS } from './posts'
import { PROJECTS } from './projects'

/** All that a user owns, in the order in which it is written and restored. */
export const SECTIONS: Section[] = [SETTINGS, PROJECTS, POSTS, NOTIFICATIONS, API_KEYS, HEARTBEATS, MARKERS]
