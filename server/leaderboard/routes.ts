import type { Routes } from '../http/api'

export const leaderboardRoutes: Routes = () => undefined
export const ownRankRoute: Routes = () => undefined
