import type { Section } from '../exports/format'

export const TEAM_SECTIONS: Section[] = []
