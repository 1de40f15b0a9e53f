import type { Definitions } from '../notifications/definition'

export type CorrectionFacts = object

export const CORRECTION_NOTICES: Definitions<CorrectionFacts> = {}
