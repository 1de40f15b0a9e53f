export function toSlug(text: string): string {
  return text.toLowerCase().replace(/[^a-z\d]+/g, '-')
}
