import type { EndpointTable } from './envelope'

export const DASHBOARD_ENDPOINTS = {} satisfies EndpointTable
