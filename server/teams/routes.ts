import type { Routes } from '../http/api'

export const TEAM_ROUTES: Routes[] = []
