import type { Routes } from '../http/api'

export const notificationRoutes: Routes = () => undefined
export const unsubscribeRoutes: Routes = () => undefined
