/** Free of Zod, so that forms can import them cheaply. */

export const PROJECT_DESCRIPTION_MAX = 500
export const PROJECT_PAGE_SIZE = { default: 100, max: 500 } as const
