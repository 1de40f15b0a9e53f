import type { Routes } from '../http/api'

export const CORRECTION_ROUTES: Routes[] = []
