import { z } from 'zod'

/** Pages are large, because many clients read only the first. */
export const PAGE_ROWS = 1000

export const Paging = z.object({
  page: z.int().describe(`A page holds up to ${PAGE_ROWS}.`),
  total: z.int(),
  total_pages: z.int(),
  prev_page: z.int().nullable(),
  next_page: z.int().nullable(),
})
export type Paging = z.infer<typeof Paging>

/** An empty list has one page: importers read until `page` equals `total_pages`. */
export function pagingOf(page: number, total: number, size = PAGE_ROWS): Paging {
  const total_pages = Math.max(1, Math.ceil(total / size))
  return {
    page,
    total,
    total_pages,
    prev_page: page > 1 ? page - 1 : null,
    next_page: page < total_pages ? page + 1 : null,
  }
}
