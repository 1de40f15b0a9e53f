import type { Section } from '../exports/format'

export const GOAL_SECTIONS: Section[] = []
