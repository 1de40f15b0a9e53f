import type { Section } from '../exports/format'

export const INVOICE_SECTIONS: Section[] = []
