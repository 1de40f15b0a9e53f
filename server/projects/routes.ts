import type { Routes } from '../http/api'

export const projectRoutes: Routes = () => undefined
