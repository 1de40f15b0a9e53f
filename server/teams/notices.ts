import type { Definitions } from '../notifications/definition'

export type TeamFacts = object

export const TEAM_NOTICES: Definitions<TeamFacts> = {}
