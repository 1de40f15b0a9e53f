export const COUNT_FIELDS = [
  'lines',
  'lineno',
  'cursorpos',
  'line_additions',
  'line_deletions',
  'human_line_changes',
  'ai_line_changes',
  'ai_input_tokens',
  'ai_cached_input_tokens',
  'ai_output_tokens',
  'ai_prompt_length',
] as const

/**
 * Takes out what a source writes for a value that it was never sent: Wakapi's 0 for a number, and "unknown"
 * for a language. A zero in `line_additions` would otherwise outrank the lines in `human_line_changes`.
 */
export function dropUnknowns(item: Record<string, unknown>): void {
  for (const field of COUNT_FIELDS) if (item[field] === 0 || item[field] === '0') item[field] = null
  if (typeof item.language === 'string' && /^unknown$/i.test(item.language)) item.language = null
}
