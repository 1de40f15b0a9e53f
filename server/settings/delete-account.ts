import type { Routes } from '../http/api'

export const deleteAccountRoute: Routes = () => undefined
