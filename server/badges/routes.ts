import type { Routes } from '../http/api'

export const badgeRoutes: Routes = () => undefined
