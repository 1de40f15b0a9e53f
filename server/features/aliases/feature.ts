import type { Feature } from '../../feature'

export const aliases: Feature = {}
