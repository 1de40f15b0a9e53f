import type { EndpointTable } from './envelope'

export const REVIEW_ENDPOINTS = {} satisfies EndpointTable
