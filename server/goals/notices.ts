import type { Definitions } from '../notifications/definition'

export type GoalFacts = object

export const GOAL_NOTICES: Definitions<GoalFacts> = {}
