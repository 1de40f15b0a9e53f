import type { Routes } from '../http/api'

export const GOAL_ROUTES: Routes[] = []
