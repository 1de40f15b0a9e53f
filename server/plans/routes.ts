import type { Routes } from '../http/api'
import { planRoutes } from './plans'
import { subscriptionRoutes } from './subscription'

export const PUBLIC_PLAN_ROUTES: Routes[] = [planRoutes]
export const PLAN_ROUTES: Routes[] = [subscriptionRoutes]
