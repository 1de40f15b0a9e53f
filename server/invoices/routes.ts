import type { Routes } from '../http/api'

export const INVOICE_ROUTES: Routes[] = []
