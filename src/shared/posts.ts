/** What the blog's form and the server both know. Free of Zod, so that pages can import it cheaply. */

export const POST_TITLE_MAX = 200
export const POST_CONTENT_MAX = 50_000
export const POST_SEARCH_MAX = 200

const WORDS_PER_MINUTE = 200

export function readTimeMinutes(content: string): number {
  return Math.ceil((content.match(/\S+/g)?.length ?? 0) / WORDS_PER_MINUTE)
}
