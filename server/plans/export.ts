import type { Section } from '../exports/format'

export const PLAN_SECTIONS: Section[] = []
