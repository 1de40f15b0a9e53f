import type { EndpointTable } from './envelope'

export const ALIAS_ENDPOINTS = {} satisfies EndpointTable
