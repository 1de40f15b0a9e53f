import { setTimeout } from 'node:timers/promises'

/** Resolves with the first truthy result of `check`. The limit only ends a hang; it measures nothing. */
export async function until(what, check, limitMs = 45_000) {
  const deadline = performance.now() + limitMs
  for (;;) {
    const result = await check()
    if (result) return result
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}`)
    await setTimeout(15)
  }
}
