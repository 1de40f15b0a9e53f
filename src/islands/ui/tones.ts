/** A pale surface with text that is readable on it. */
export const TONES = {
  plain: 'bg-raised text-muted',
  accent: 'bg-accent-soft text-accent-ink',
  info: 'bg-info-soft text-info',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
}

export type Tone = keyof typeof TONES
