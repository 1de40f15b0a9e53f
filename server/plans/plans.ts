import type { Routes } from '../http/api'

export const planRoutes: Routes = () => undefined
