import type { Routes } from '../http/api'

export const blogRoutes: Routes = () => undefined
