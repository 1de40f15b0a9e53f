import type { EndpointTable } from './envelope'

export const RELAY_ENDPOINTS = {} satisfies EndpointTable
