import type { Feature } from '../../feature'

export const review: Feature = {}
