import type { EndpointTable } from './envelope'

export const CARD_LINK_ENDPOINTS = {} satisfies EndpointTable
