import type { Routes } from '../http/api'

export const DAY_VIEW_ROUTES: Routes[] = []
