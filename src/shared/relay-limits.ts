/** How many heartbeats can wait in one user's relay. Beyond that the oldest are dropped. */
export const RELAY_QUEUE_MAX = 100_000
export const RELAY_KEY_MAX = 256
