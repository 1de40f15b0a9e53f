export const HEAT_CLASSES = ['bg-raised', 'bg-accent/30', 'bg-accent/55', 'bg-accent/80', 'bg-accent-ink']

/** Any time at all gets a colour, so that a short day differs from a day off. */
export function heatClass(durationMs: number, mostMs: number): string {
  return HEAT_CLASSES[Math.ceil(((HEAT_CLASSES.length - 1) * durationMs) / (mostMs || 1))] ?? ''
}
