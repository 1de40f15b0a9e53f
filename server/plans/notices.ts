import type { Definitions } from '../notifications/definition'

export type PlanFacts = object

export const PLAN_NOTICES: Definitions<PlanFacts> = {}
