export const DASHBOARD_READS = []
