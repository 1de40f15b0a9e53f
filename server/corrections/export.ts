import type { Section } from '../exports/format'

export const CORRECTION_SECTIONS: Section[] = []
