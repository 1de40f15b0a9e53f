/** How many projects a picture or a link can name. */
export const REVIEW_PROJECTS_MAX = 6
export const REVIEW_LINKS_MAX = 20
export const REVIEW_YEARS = { first: 1970, last: 2099 }
