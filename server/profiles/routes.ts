import type { Routes } from '../http/api'

export const publicProfileRoutes: Routes = () => undefined
export const ownProfileRoutes: Routes = () => undefined
