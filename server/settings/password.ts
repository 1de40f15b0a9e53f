import type { Routes } from '../http/api'

export const passwordRoute: Routes = () => undefined
