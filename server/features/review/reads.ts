export const REVIEW_READS = []
