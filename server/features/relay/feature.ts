import type { Feature } from '../../feature'

export const relay: Feature = {}
